PRAGMA application_id = 1129007444;
PRAGMA user_version = 5;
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
CREATE TABLE games (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, game TEXT NOT NULL, start TEXT NOT NULL,
            kind TEXT NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL, score TEXT NOT NULL,
            moves INTEGER NOT NULL, updated REAL NOT NULL, coach_won INTEGER);
CREATE TABLE lab_results (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, step TEXT NOT NULL,
            shapes TEXT NOT NULL, height REAL NOT NULL, description TEXT NOT NULL, caption TEXT NOT NULL);
INSERT INTO "lab_results" VALUES(1,'me','labs/odds','<circle r="4"/>',110.0,'Games won.','A caption.');
CREATE TABLE own_browsers (player TEXT PRIMARY KEY);
INSERT INTO "own_browsers" VALUES('me');
CREATE TABLE presence (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (player, game)) WITHOUT ROWID;
CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, review TEXT NOT NULL);
CREATE TABLE settings (player TEXT PRIMARY KEY, chosen TEXT NOT NULL);
CREATE TABLE sign_ins (
            browser TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES students ON DELETE CASCADE);
CREATE TABLE students (
            player TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, code TEXT NOT NULL UNIQUE);
CREATE TABLE teacher_key (digest TEXT NOT NULL);
CREATE TABLE teacher_sign_ins (browser TEXT PRIMARY KEY, until REAL NOT NULL);
CREATE TABLE unfinished (
            player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER, assignment TEXT,
            start TEXT NOT NULL, moves TEXT NOT NULL, updated REAL NOT NULL);
INSERT INTO "unfinished" VALUES('me','betsy-ross/whole-deal',NULL,NULL,'9c227824dfe2892f','4 N N N',1.79821586595686221119e+09);
CREATE TABLE wrong_codes (source TEXT NOT NULL, at REAL NOT NULL);
CREATE INDEX games_by_player ON games (player, game, updated);
CREATE INDEX students_by_class ON students (class);
CREATE INDEX attempts_by_player ON attempts (player, exercise);
CREATE INDEX attempts_by_assignment ON attempts (assignment);
CREATE INDEX unfinished_by_player ON unfinished (player, exercise);
CREATE INDEX lab_results_by_player ON lab_results (player, step);
COMMIT;
