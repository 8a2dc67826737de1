PRAGMA application_id = 1129007444;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE assignments (
            id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, record TEXT NOT NULL);
INSERT INTO "assignments" VALUES('0a2afc2299f2','04717b424681','{"format":"cardkit-assignment","version":1,"id":"0a2afc2299f2","title":"Week 1","tasks":[{"kind":"exercise","name":"start-here/first-move","title":"Your first move","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"exercise","name":"start-here/suits","title":"Suits","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"exercise","name":"start-here/ranks","title":"Ranks","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"exercise","name":"start-here/one-higher","title":"One higher","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"exercise","name":"start-here/top-cards","title":"Top cards","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"exercise","name":"start-here/build-up","title":"Build a foundation","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"exercise","name":"start-here/wait-in-the-waste","title":"Wait in the waste","source":"01-start-here.ipynb","rules":"house","seeds":[]},{"kind":"drill","name":"betsy-ross/counting","title":"Count in steps 1","source":"","rules":"house","seeds":["a6135ca261034e23ecd263b7f8ff32c1c64d454e4925909cae9b9e97eab40e72"]},{"kind":"drill","name":"betsy-ross/counting","title":"Count in steps 2","source":"","rules":"house","seeds":["d80886d33d92c0e5d0ced32a73ca2d0cca862156baa2064073481cb987c676dc"]},{"kind":"deal","name":"deal 10","title":"Win a game of Pyramid","source":"pyramid","rules":"house","seeds":["d949d6573958b7365b7d6c8a136d37bb8a41fdc554293380fa048e783c644b93","05069c1a48e29bed553a3df42f28bad8c528e6af185d7d3ac861f18dcf588961"]}],"hints":true,"due":null,"same":false,"chat":false,"variants":{"student:f07e5e68c6d65b4abb23ac9e":0,"student:41e32c9dd0af617010a3aba0":1}}');
CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER,
            moves TEXT NOT NULL, answer TEXT NOT NULL, help INTEGER NOT NULL, result TEXT NOT NULL,
            made REAL NOT NULL, assignment TEXT);
INSERT INTO "attempts" VALUES(1,'student:f07e5e68c6d65b4abb23ac9e','start-here/first-move',NULL,'F1','',0,'right',1.79816715229310226443e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(2,'student:f07e5e68c6d65b4abb23ac9e','start-here/suits',NULL,'','4H 7H QH',0,'right',1.79816715229386162762e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(3,'student:f07e5e68c6d65b4abb23ac9e','start-here/ranks',NULL,'','12',0,'right',1.79816715229459762577e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(4,'student:f07e5e68c6d65b4abb23ac9e','start-here/one-higher',NULL,'','JS',0,'right',1.79816715229531216618e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(5,'student:f07e5e68c6d65b4abb23ac9e','start-here/top-cards',NULL,'','6H 4D 9H 5S 7C',0,'right',1.79816715229599094387e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(6,'student:f07e5e68c6d65b4abb23ac9e','start-here/build-up',NULL,'31 11 31','',0,'right',1.7981671522968029976e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(7,'student:f07e5e68c6d65b4abb23ac9e','start-here/wait-in-the-waste',NULL,'1 F1 11','',0,'right',1.79816715229758644105e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(8,'student:f07e5e68c6d65b4abb23ac9e','betsy-ross/counting',2998167052,'','11',0,'right',1.79816715229934191702e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(9,'student:f07e5e68c6d65b4abb23ac9e','betsy-ross/counting',3593722246,'','12',0,'right',1.79816715230079197888e+09,'0a2afc2299f2');
INSERT INTO "attempts" VALUES(10,'student:f07e5e68c6d65b4abb23ac9e','deal 10',NULL,'2D+JH AC+QC N N N N N 4H+9D AD+QH N N N 3D+TD 6S+7S 2H+JC 3H+TC N N N N 4S+9S N N N 5S+8H 3S+TH N N AH+QS R 4D+9H N N N N N N N 2S+JD 6D+7D N 6C+7C N N N N AS+QD R N N N N N 4C+9C N N N N N 5C+8C','',0,'right',1.7981671523114550114e+09,'0a2afc2299f2');
CREATE TABLE begun (
            assignment TEXT NOT NULL, task INTEGER NOT NULL, player TEXT NOT NULL, state TEXT NOT NULL,
            updated REAL NOT NULL, PRIMARY KEY (assignment, task, player)) WITHOUT ROWID;
CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "classes" VALUES('04717b424681','7B');
CREATE TABLE commands (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL,
            player TEXT NOT NULL, command TEXT NOT NULL, PRIMARY KEY (game, revision)) WITHOUT ROWID;
INSERT INTO "commands" VALUES('5a2f6f9e4b983360',0,'one','{"do": "terms", "practice": false, "chat": true}');
INSERT INTO "commands" VALUES('5a2f6f9e4b983360',1,'one','{"do": "sit", "player": "one", "name": "One"}');
INSERT INTO "commands" VALUES('5a2f6f9e4b983360',2,'one','{"do": "sit", "player": "two", "name": "Two"}');
INSERT INTO "commands" VALUES('5a2f6f9e4b983360',3,'one','{"do": "say", "seat": 0, "text": "hello", "at": 1798167152.1758788}');
INSERT INTO "commands" VALUES('5a2f6f9e4b983360',4,'one','{"do": "play", "move": "KS"}');
INSERT INTO "commands" VALUES('own',0,'me','{"do": "opponent", "name": "coach"}');
INSERT INTO "commands" VALUES('own',1,'me','{"do": "sort", "seat": 0, "order": "CSHD"}');
INSERT INTO "commands" VALUES('own',2,'me','{"do": "arrange", "seat": 0, "source": 0, "target": 3}');
INSERT INTO "commands" VALUES('own',3,'me','{"do": "play", "move": "9C", "place": 3}');
INSERT INTO "commands" VALUES('own',4,'me','{"do": "play", "move": "QC"}');
INSERT INTO "commands" VALUES('own',5,'me','{"do": "help"}');
INSERT INTO "commands" VALUES('own',6,'me','{"do": "demo"}');
INSERT INTO "commands" VALUES('own',7,'me','{"do": "resign"}');
INSERT INTO "commands" VALUES('own',8,'me','{"do": "go_to", "step": 1}');
CREATE TABLE games (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, game TEXT NOT NULL, start TEXT NOT NULL,
            kind TEXT NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL, score TEXT NOT NULL,
            moves INTEGER NOT NULL, updated REAL NOT NULL, coach_won INTEGER);
INSERT INTO "games" VALUES('own','me','pinochle','{"format":"cardkit-game","version":1,"game":"pinochle","options":{"hands":1},"start":{"deal":7,"shuffle":"random"},"moves":[],"redo":[],"assisted":false}','demo','hands 1, against coach','playing','40 to 50',3,1.79816715217272257805e+09,NULL);
INSERT INTO "games" VALUES('5a2f6f9e4b983360','one','pinochle','{"format":"cardkit-game","version":1,"game":"pinochle","options":{"hands":2},"start":{"seed":"87eb37c75d25d003ee01aba597194b674616c06f34964b2bd17caec195fdb854","shuffle":"random"},"moves":[],"redo":[],"assisted":false}','shared','hands 2','playing','10 to 40',1,1.79816715217656564714e+09,NULL);
CREATE TABLE presence (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (player, game)) WITHOUT ROWID;
CREATE TABLE settings (player TEXT PRIMARY KEY, chosen TEXT NOT NULL);
INSERT INTO "settings" VALUES('me','{"border": 0, "back": 0, "deck": "four-colour", "sound": false, "pitch": 0, "pause": 7, "keep_game": true, "tutor": false, "tips": false, "start_up": ""}');
CREATE TABLE sign_ins (
            browser TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES students ON DELETE CASCADE);
CREATE TABLE students (
            player TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, code TEXT NOT NULL UNIQUE);
INSERT INTO "students" VALUES('student:f07e5e68c6d65b4abb23ac9e','04717b424681','007','First Pupil','','HVVP-76KF');
INSERT INTO "students" VALUES('student:41e32c9dd0af617010a3aba0','04717b424681','008','Second Pupil','','G3KP-RX46');
CREATE TABLE teacher_key (digest TEXT NOT NULL);
CREATE TABLE teacher_sign_ins (browser TEXT PRIMARY KEY, until REAL NOT NULL);
CREATE TABLE wrong_codes (source TEXT NOT NULL, at REAL NOT NULL);
CREATE INDEX games_by_player ON games (player, game, updated);
CREATE INDEX students_by_class ON students (class);
CREATE INDEX attempts_by_player ON attempts (player, exercise);
CREATE INDEX attempts_by_assignment ON attempts (assignment);
COMMIT;
