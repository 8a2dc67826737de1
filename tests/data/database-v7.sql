PRAGMA application_id = 1129007444;
PRAGMA user_version = 7;
BEGIN TRANSACTION;
CREATE TABLE assignments (
            id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, record TEXT NOT NULL);
INSERT INTO "assignments" VALUES('482ddff2f606','2ad531899257','{"format":"cardkit-assignment","version":1,"id":"482ddff2f606","title":"Week 1","tasks":[{"kind":"own","name":"own 1","title":"Aces","source":"{\"format\":\"cardkit-exercise\",\"version\":2,\"own\":{\"name\":\"Aces\",\"game\":null,\"task\":\"What is the chance of an **ace**, as $\\\\frac{a}{b}$?\",\"position\":null,\"deal\":null,\"played\":\"\",\"kind\":\"number\",\"goal\":\"win\",\"within\":null,\"answer\":\"1/13\",\"tolerance\":\"0.001\",\"choices\":[],\"watch\":\"\",\"nudge\":\"Read the question again, and take it a step at a time.\",\"why\":\"That is right.\",\"hide\":[],\"rules\":\"house\",\"shuffle\":null,\"options\":null,\"markdown\":true}}","rules":"house","seeds":[]},{"kind":"own","name":"own 2","title":"Early","source":"{\"format\":\"cardkit-exercise\",\"version\":2,\"own\":{\"name\":\"Early\",\"game\":\"betsy-ross\",\"task\":\"Win.\",\"position\":null,\"deal\":2,\"played\":\"N N 3 N 1 N N N N N N 2 N N N 1 2 1 2 4 1 N 4 4 4 N N 3 N N N 3 N 2 N 2 N N 2 4 N N N 1 R N N 3 2 N 2 2 N 2 N N N 3 N N N\",\"kind\":\"goal\",\"goal\":\"win\",\"within\":null,\"answer\":null,\"tolerance\":null,\"choices\":[],\"watch\":\"\",\"nudge\":\"Look at every card that can move, and think one move ahead.\",\"why\":\"That is right.\",\"hide\":[],\"rules\":\"house\",\"shuffle\":\"riffle\",\"options\":{},\"markdown\":true}}","rules":"house","seeds":[]},{"kind":"own","name":"own 3","title":"Last four","source":"{\"format\":\"cardkit-exercise\",\"version\":1,\"own\":{\"name\":\"Last four\",\"game\":\"betsy-ross\",\"task\":\"Win.\",\"position\":{\"foundations\":\"9S KS KH KD\",\"stock\":\"JC TC KC QC\",\"waste\":\"\",\"pass\":3},\"deal\":null,\"kind\":\"goal\",\"goal\":\"win\",\"within\":null,\"answer\":null,\"watch\":\"\",\"nudge\":\"Look at every card that can move, and think one move ahead.\",\"why\":\"That is right.\",\"hide\":[],\"rules\":\"house\",\"shuffle\":null,\"options\":null}}","rules":"house","seeds":[]},{"kind":"own","name":"own 4","title":"Late","source":"{\"format\":\"cardkit-exercise\",\"version\":2,\"own\":{\"name\":\"Late\",\"game\":\"betsy-ross\",\"task\":\"Win.\",\"position\":null,\"deal\":2,\"played\":\"N N 3 N 1 N N N N N N 2 N N N 1 2 1 2 4 1 N 4 4 4 N N 3 N N N 3 N 2 N 2 N N 2 4 N N N 1 R N N 3 2 N 2 2 N 2 N N N 3 N N N 2 N N 1 4 4 1 3 N R N N 1 N 1 N\",\"kind\":\"goal\",\"goal\":\"win\",\"within\":null,\"answer\":null,\"tolerance\":null,\"choices\":[],\"watch\":\"\",\"nudge\":\"Look at every card that can move, and think one move ahead.\",\"why\":\"That is right.\",\"hide\":[],\"rules\":\"house\",\"shuffle\":\"riffle\",\"options\":{},\"markdown\":true}}","rules":"house","seeds":[]}],"hints":true,"due":null,"same":false,"chat":false,"variants":{"student:9b19fb4644968a9970127d0b":0}}');
CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER,
            moves TEXT NOT NULL, answer TEXT NOT NULL, help INTEGER NOT NULL, result TEXT NOT NULL,
            made REAL NOT NULL, assignment TEXT);
INSERT INTO "attempts" VALUES(1,'student:9b19fb4644968a9970127d0b','own 1',NULL,'','1/13',0,'right',1.79853941558059263229e+09,'482ddff2f606');
INSERT INTO "attempts" VALUES(2,'student:9b19fb4644968a9970127d0b','own 2',NULL,'2 N N 1 4 4 1 3 N R N N 1 N 1 N 3 3 W3 W3 W3 N N 4 W4 W4 W4 N 1 W1','',0,'right',1.79853941559386587144e+09,'482ddff2f606');
INSERT INTO "attempts" VALUES(3,'student:9b19fb4644968a9970127d0b','own 3',NULL,'N 1 W1 N 1 W1','',0,'right',1.79853941560561180119e+09,'482ddff2f606');
INSERT INTO "attempts" VALUES(4,'student:9b19fb4644968a9970127d0b','own 4',NULL,'3 3 W3 W3 W3 N N 4 W4 W4 4 1 W1','',0,'right',1.79853941561215496065e+09,'482ddff2f606');
CREATE TABLE begun (
            assignment TEXT NOT NULL, task INTEGER NOT NULL, player TEXT NOT NULL, state TEXT NOT NULL,
            updated REAL NOT NULL, PRIMARY KEY (assignment, task, player)) WITHOUT ROWID;
CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "classes" VALUES('2ad531899257','7B');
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
CREATE TABLE homework (id TEXT PRIMARY KEY, work TEXT NOT NULL, opened REAL NOT NULL);
CREATE TABLE homework_copies (
            homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE, player TEXT PRIMARY KEY,
            student TEXT NOT NULL, began_as TEXT NOT NULL, saved TEXT NOT NULL);
CREATE TABLE lab_results (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, step TEXT NOT NULL,
            shapes TEXT NOT NULL, height REAL NOT NULL, description TEXT NOT NULL, caption TEXT NOT NULL);
CREATE TABLE own_browsers (player TEXT PRIMARY KEY);
CREATE TABLE own_exercises (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, updated REAL NOT NULL);
INSERT INTO "own_exercises" VALUES('000000000000','teacher','{"format":"cardkit-exercise","version":2,"own":{"name":"Aces","game":null,"task":"What is the chance of an **ace**, as $\\frac{a}{b}$?","position":null,"deal":null,"played":"","kind":"number","goal":"win","within":null,"answer":"1/13","tolerance":"0.001","choices":[],"watch":"","nudge":"Read the question again, and take it a step at a time.","why":"That is right.","hide":[],"rules":"house","shuffle":null,"options":null,"markdown":true}}',1.7985394151014759541e+09);
INSERT INTO "own_exercises" VALUES('000000000001','teacher','{"format":"cardkit-exercise","version":2,"own":{"name":"Early","game":"betsy-ross","task":"Win.","position":null,"deal":2,"played":"N N 3 N 1 N N N N N N 2 N N N 1 2 1 2 4 1 N 4 4 4 N N 3 N N N 3 N 2 N 2 N N 2 4 N N N 1 R N N 3 2 N 2 2 N 2 N N N 3 N N N","kind":"goal","goal":"win","within":null,"answer":null,"tolerance":null,"choices":[],"watch":"","nudge":"Look at every card that can move, and think one move ahead.","why":"That is right.","hide":[],"rules":"house","shuffle":"riffle","options":{},"markdown":true}}',1.79853941512807607647e+09);
INSERT INTO "own_exercises" VALUES('000000000002','teacher','{"format":"cardkit-exercise","version":1,"own":{"name":"Last four","game":"betsy-ross","task":"Win.","position":{"foundations":"9S KS KH KD","stock":"JC TC KC QC","waste":"","pass":3},"deal":null,"kind":"goal","goal":"win","within":null,"answer":null,"watch":"","nudge":"Look at every card that can move, and think one move ahead.","why":"That is right.","hide":[],"rules":"house","shuffle":null,"options":null}}',1.79853941513981175422e+09);
INSERT INTO "own_exercises" VALUES('000000000003','teacher','{"format":"cardkit-exercise","version":2,"own":{"name":"Late","game":"betsy-ross","task":"Win.","position":null,"deal":2,"played":"N N 3 N 1 N N N N N N 2 N N N 1 2 1 2 4 1 N 4 4 4 N N 3 N N N 3 N 2 N 2 N N 2 4 N N N 1 R N N 3 2 N 2 2 N 2 N N N 3 N N N 2 N N 1 4 4 1 3 N R N N 1 N 1 N","kind":"goal","goal":"win","within":null,"answer":null,"tolerance":null,"choices":[],"watch":"","nudge":"Look at every card that can move, and think one move ahead.","why":"That is right.","hide":[],"rules":"house","shuffle":"riffle","options":{},"markdown":true}}',1.7985394151524925232e+09);
INSERT INTO "own_exercises" VALUES('draft of 26f0963a6d8f','teacher','{"format":"cardkit-exercise-draft","version":1,"setup":{"game":"betsy-ross","rules":"house","options":{},"deal":7,"shuffle":"riffle","played":"N N"},"later":["N"],"form":{"name":"","task":"Half writ","kind":"goal","nudge":"","why":"","picked":"","right":"","hide":"","score":"","within":"","number":"","tolerance":"","choice 1":"","reply 1":"","choice 2":"","reply 2":"","choice 3":"","reply 3":"","choice 4":"","reply 4":"","choice 5":"","reply 5":"","choice 6":"","reply 6":"","choice 7":"","reply 7":"","choice 8":"","reply 8":"","choice 9":"","reply 9":""}}',1.79853941515868067744e+09);
CREATE TABLE presence (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (player, game)) WITHOUT ROWID;
CREATE TABLE programs (
            id INTEGER PRIMARY KEY, assignment TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
            player TEXT NOT NULL, record TEXT NOT NULL, collected REAL NOT NULL);
CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, review TEXT NOT NULL);
CREATE TABLE settings (player TEXT PRIMARY KEY, chosen TEXT NOT NULL);
CREATE TABLE sign_ins (
            browser TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES students ON DELETE CASCADE);
CREATE TABLE site (address TEXT NOT NULL);
CREATE TABLE students (
            player TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, code TEXT NOT NULL UNIQUE);
INSERT INTO "students" VALUES('student:9b19fb4644968a9970127d0b','2ad531899257','007','Student One','','Q73N-VMJ7');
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
