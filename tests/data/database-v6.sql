PRAGMA application_id = 1129007444;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE assignments (
            id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, record TEXT NOT NULL);
INSERT INTO "assignments" VALUES('f3c201283f81','e50fce222281','{"format":"cardkit-assignment","version":1,"id":"f3c201283f81","title":"Week 1","tasks":[{"kind":"drill","name":"betsy-ross/counting","title":"Count in steps 1","source":"","rules":"house","seeds":["32987d7a1a809da2ce872bc861aed6b2b639de1a4d63657618298943731c2844"]},{"kind":"own","name":"own 2","title":"Last four","source":"{\"format\":\"cardkit-exercise\",\"version\":1,\"own\":{\"name\":\"Last four\",\"game\":\"betsy-ross\",\"task\":\"Win.\",\"position\":{\"foundations\":\"9 K K K\",\"stock\":\"J 10 K Q\",\"pass\":3},\"deal\":null,\"kind\":\"goal\",\"goal\":\"win\",\"within\":null,\"answer\":null,\"watch\":\"\",\"nudge\":\"Look at every card that can move, and think one move ahead.\",\"why\":\"That is right.\",\"hide\":[],\"rules\":\"house\",\"shuffle\":null,\"options\":null}}","rules":"house","seeds":[]}],"hints":true,"due":4070995199.0,"same":false,"chat":false,"variants":{"student:8e037c9792500cd493f559cb":0}}');
CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER,
            moves TEXT NOT NULL, answer TEXT NOT NULL, help INTEGER NOT NULL, result TEXT NOT NULL,
            made REAL NOT NULL, assignment TEXT);
INSERT INTO "attempts" VALUES(1,'copy-3847e69fdd40','betsy-ross/counting',3866323271,'','7',0,'wrong',1.0,'f3c201283f81');
INSERT INTO "attempts" VALUES(2,'copy-3847e69fdd40','betsy-ross/counting',3866323271,'','6',0,'right',2.0,'f3c201283f81');
CREATE TABLE begun (
            assignment TEXT NOT NULL, task INTEGER NOT NULL, player TEXT NOT NULL, state TEXT NOT NULL,
            updated REAL NOT NULL, PRIMARY KEY (assignment, task, player)) WITHOUT ROWID;
INSERT INTO "begun" VALUES('f3c201283f81',0,'copy-3847e69fdd40','',1.79822958284367036816e+09);
INSERT INTO "begun" VALUES('f3c201283f81',1,'copy-3847e69fdd40','N 1',1.79822958285992407804e+09);
CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "classes" VALUES('e50fce222281','7B');
CREATE TABLE commands (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL,
            player TEXT NOT NULL, command TEXT NOT NULL, PRIMARY KEY (game, revision)) WITHOUT ROWID;
CREATE TABLE games (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, game TEXT NOT NULL, start TEXT NOT NULL,
            kind TEXT NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL, score TEXT NOT NULL,
            moves INTEGER NOT NULL, updated REAL NOT NULL, coach_won INTEGER);
CREATE TABLE handed_tries (
            id INTEGER PRIMARY KEY, assignment TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
            player TEXT NOT NULL, variant INTEGER NOT NULL, task INTEGER NOT NULL, moves TEXT NOT NULL,
            answer TEXT NOT NULL, help INTEGER NOT NULL, only_help INTEGER NOT NULL, made REAL NOT NULL,
            moment REAL NOT NULL, collected REAL NOT NULL,
            UNIQUE (assignment, player, variant, task, moves, answer, help, only_help, made));
INSERT INTO "handed_tries" VALUES(1,'f3c201283f81','student:8e037c9792500cd493f559cb',3456625726,0,'','7',0,0,1.0,1.0,1.79822958290737128263e+09);
INSERT INTO "handed_tries" VALUES(2,'f3c201283f81','student:8e037c9792500cd493f559cb',3456625726,0,'','6',0,0,2.0,2.0,1.79822958290737128263e+09);
CREATE TABLE homework (id TEXT PRIMARY KEY, work TEXT NOT NULL, opened REAL NOT NULL);
INSERT INTO "homework" VALUES('f3c201283f81','v1.eNp9U7uO2zAQ_BWCte5iST493KZL0gQIcMXJxZpcSYRk0iApK4ahf8-S8qsK3OzOzgxXg_WVt8YewfMdF2DloPwbOKc6fUTtecLPaJ0ymu_ShCtJrDYX2SbNqrytUpp75Uck-BNxYBEANzi--7ryQekgkFaNIw00HAPxgN5d3qxx7pswk_ZKdy823wPElGbO48lFQ2cmK8KMajuNSOa8N5PDMEOU4TGeZ3VVyhJSqDa1hExgVWYHURUpoCwO2aHIa4kpbGWRFx9lkVYkqLd5maciq7Zbvl-Sx8Zm1s99qWHZy4a_wHnW0k6vq12bW4wN3zWPIPEvWqEcNjxp7kE2IckmuFJFsvBKFD18I7u7w8-4Ih7Sjfin0u8RORmn_Goct5i0hNC7SKvZz_CLTOeNWMU_WLoh-PdqAMF7ly9US4SRaj2NI3UhjsjvTICTe0HIrHQEZuX7UN4loN2M9tnP4EUfFZGuJ9ndPteYgYFnSLlcWEiM-Z56AZodzRkTBjpASg_MaIwYgx5Brp8995fo8yeIlGNWdb1fR72S4Y2vPdXxYCIxnsyaQz-17YjPJc3pHlgAluU_h7Zf9gk9oD013k6YcDnRAWw35aauP9K6ft8QOV5OC6OjuejDn-vWnMEqiOLrsvwDkVcdRQ.end',1.79822958282858347896e+09);
CREATE TABLE homework_copies (
            homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE, player TEXT PRIMARY KEY,
            student TEXT NOT NULL, began_as TEXT NOT NULL, saved TEXT NOT NULL);
INSERT INTO "homework_copies" VALUES('f3c201283f81','copy-3847e69fdd40','007','070','b6a2b030c830a3bb075370483fd7f13d2ff2980b71f25011ae7335806a799016');
CREATE TABLE lab_results (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, step TEXT NOT NULL,
            shapes TEXT NOT NULL, height REAL NOT NULL, description TEXT NOT NULL, caption TEXT NOT NULL);
CREATE TABLE own_browsers (player TEXT PRIMARY KEY);
CREATE TABLE presence (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (player, game)) WITHOUT ROWID;
CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, review TEXT NOT NULL);
CREATE TABLE settings (player TEXT PRIMARY KEY, chosen TEXT NOT NULL);
CREATE TABLE sign_ins (
            browser TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES students ON DELETE CASCADE);
CREATE TABLE site (address TEXT NOT NULL);
INSERT INTO "site" VALUES('https://example.org/cards/');
CREATE TABLE students (
            player TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, code TEXT NOT NULL UNIQUE);
INSERT INTO "students" VALUES('student:8e037c9792500cd493f559cb','e50fce222281','007','Student One','','FFJH-TG33');
CREATE TABLE teacher_key (digest TEXT NOT NULL);
CREATE TABLE teacher_sign_ins (browser TEXT PRIMARY KEY, until REAL NOT NULL);
CREATE TABLE unfinished (
            player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER, assignment TEXT,
            start TEXT NOT NULL, moves TEXT NOT NULL, updated REAL NOT NULL);
CREATE TABLE wrong_codes (source TEXT NOT NULL, at REAL NOT NULL);
CREATE INDEX games_by_player ON games (player, game, updated);
CREATE INDEX students_by_class ON students (class);
CREATE INDEX attempts_by_player ON attempts (player, exercise);
CREATE INDEX attempts_by_assignment ON attempts (assignment);
CREATE INDEX unfinished_by_player ON unfinished (player, exercise);
CREATE INDEX lab_results_by_player ON lab_results (player, step);
COMMIT;
