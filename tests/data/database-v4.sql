PRAGMA application_id = 1129007444;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE assignments (
            id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, record TEXT NOT NULL);
CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER,
            moves TEXT NOT NULL, answer TEXT NOT NULL, help INTEGER NOT NULL, result TEXT NOT NULL,
            made REAL NOT NULL, assignment TEXT);
CREATE TABLE begun (
            assignment TEXT NOT NULL, task INTEGER NOT NULL, player TEXT NOT NULL, state TEXT NOT NULL,
            updated REAL NOT NULL, PRIMARY KEY (assignment, task, player)) WITHOUT ROWID;
CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE commands (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL,
            player TEXT NOT NULL, command TEXT NOT NULL, PRIMARY KEY (game, revision)) WITHOUT ROWID;
INSERT INTO "commands" VALUES('own',0,'me','{"do": "grade", "grade": "fair"}');
INSERT INTO "commands" VALUES('own',1,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',2,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',3,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',4,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',5,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',6,'me','{"do": "play", "move": "F4"}');
INSERT INTO "commands" VALUES('own',7,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',8,'me','{"do": "play", "move": "F4"}');
INSERT INTO "commands" VALUES('own',9,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',10,'me','{"do": "play", "move": "F1"}');
INSERT INTO "commands" VALUES('own',11,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',12,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',13,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',14,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',15,'me','{"do": "play", "move": "F2"}');
INSERT INTO "commands" VALUES('own',16,'me','{"do": "play", "move": "1"}');
INSERT INTO "commands" VALUES('own',17,'me','{"do": "resign"}');
CREATE TABLE games (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, game TEXT NOT NULL, start TEXT NOT NULL,
            kind TEXT NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL, score TEXT NOT NULL,
            moves INTEGER NOT NULL, updated REAL NOT NULL, coach_won INTEGER);
INSERT INTO "games" VALUES('own','me','calculation','{"format":"cardkit-game","version":1,"game":"calculation","options":{},"start":{"deal":1,"shuffle":"random"},"moves":[],"redo":[],"assisted":false}','own','house rules, random shuffle, graded fair','lost','8',17,1.79821559484697675703e+09,NULL);
CREATE TABLE presence (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (player, game)) WITHOUT ROWID;
CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, review TEXT NOT NULL);
INSERT INTO "reviews" VALUES('own','{"format":"cardkit-review","version":1,"save":"{\"format\":\"cardkit-game\",\"version\":1,\"game\":\"calculation\",\"options\":{},\"start\":{\"deal\":1,\"shuffle\":\"random\"},\"moves\":[\"1\",\"1\",\"1\",\"1\",\"1\",\"F4\",\"1\",\"F4\",\"1\",\"F1\",\"1\",\"1\",\"1\",\"1\",\"F2\",\"1\",\"X\"],\"redo\":[],\"assisted\":false}","choices":14,"costly":2,"mistakes":[{"id":"mistake/bbfd60792fad91fa","index":4,"better":"2","as_good":["2","3","4"],"idea":"buries-little","text":"Instead of moving K\u2660 to pile 1, move K\u2660 to pile 2. Aim to cover a card that is needed soon after yours, and to bury few that are needed before it."},{"id":"mistake/c38b750e69a738ed","index":15,"better":"2","as_good":["2","3","4"],"idea":"avoids-reversal","text":"Instead of moving K\u2663 to pile 1, move K\u2663 to pile 2. Lay a card where it blocks none that must go to the same foundation before it."}]}');
CREATE TABLE settings (player TEXT PRIMARY KEY, chosen TEXT NOT NULL);
CREATE TABLE sign_ins (
            browser TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES students ON DELETE CASCADE);
CREATE TABLE students (
            player TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, code TEXT NOT NULL UNIQUE);
CREATE TABLE teacher_key (digest TEXT NOT NULL);
CREATE TABLE teacher_sign_ins (browser TEXT PRIMARY KEY, until REAL NOT NULL);
CREATE TABLE wrong_codes (source TEXT NOT NULL, at REAL NOT NULL);
CREATE INDEX games_by_player ON games (player, game, updated);
CREATE INDEX students_by_class ON students (class);
CREATE INDEX attempts_by_player ON attempts (player, exercise);
CREATE INDEX attempts_by_assignment ON attempts (assignment);
COMMIT;
