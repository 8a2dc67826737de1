import io
import zipfile

import pytest

import cardkit
from cardkit.classroom.decoding import readings
from cardkit.classroom.roster import Person, pair_up
from tests.classroom.lists import BLACKBOARD, CANVAS, GOOGLE, MOODLE, saved, workbook
from tests.support import SHARED

TWO = [("0042", "Renée Brontë"), ("0043", "Kim Lee")]
TYPED = "Name,ID\nRenée Brontë,0042\nKim Lee,0043\n"


def found(source, **options):
    return [(person.id, person.name) for person in cardkit.read_roster(source, **options)]


@pytest.mark.skipif(not (SHARED / "rosters").is_dir(), reason="the reference rosters are not here")
def test_every_reference_roster_gives_the_same_five():
    names = ["Zoë Ångström", "Sam O'Neil", "Sam O'Neil", "María José de la Cruz", "明 李"]
    ids = ["00417", "00418", "00902", "01033", "01177"]
    paths = sorted((SHARED / "rosters").iterdir())
    assert paths
    for path in paths:
        has_id = not path.name.startswith(("google", "pasted"))
        has_email = path.name.startswith(("canvas", "moodle", "google"))
        assert cardkit.read_roster(path) == [
            Person(number * has_id, name, f"s{number}@school.example" * has_email)
            for number, name in zip(ids, names, strict=True)
        ], path.name


def test_canvas_falls_back_on_its_own_id_and_drops_rows_that_are_not_students():
    assert found(CANVAS) == [*TWO, ("73", "Kim Lee")]


@pytest.mark.parametrize(
    "content",
    [
        MOODLE,
        BLACKBOARD,
        TYPED.encode("cp1252"),
        TYPED.encode("utf-16-le"),
        TYPED.replace("\n", "\r").encode("utf-8-sig"),
        ("sep=;\n" + TYPED.replace(",", ";")).encode(),
        ("Students\n\nYear 7, spring\n" + TYPED + ",\n\n").encode(),
        TYPED.replace("0042", '="0042"').replace("0043", "'0043").encode(),
        "0042\tRenée Brontë\n0043\tLee, Kim".encode(),
        "Rene\u0301e\u00a0Bronte\u0308,0042\nKim  Lee,0043".encode(),
    ],
)
def test_the_same_class_however_it_was_saved(content):
    assert found(content) == TWO


def test_pasted_lines():
    pasted = "1. Ada King\n\nLee, Kim\nBo Diaz <bo@school.example>\nAl Green, Jr.\n"
    assert [(each.name, each.email) for each in cardkit.read_roster(pasted.encode())] == [
        ("Ada King", ""),
        ("Kim Lee", ""),
        ("Bo Diaz", "bo@school.example"),
        ("Al Green, Jr.", ""),
    ]
    assert found(GOOGLE) == [("", name) for _, name in TWO]


def test_a_workbook_keeps_zeros_that_only_its_format_shows():
    book = workbook([["Notes"]], [["Class 7B"], [], ["Name", "ID"], ["Renée Brontë", 42], ["Kim Lee", "0043"]])
    book.worksheets[1]["B4"].number_format = "0000"
    assert found(saved(book)) == TWO


def test_an_encoding_can_be_named():
    content = "\n".join(["Name", "Иван Петров"]).encode("cp1251")
    with pytest.raises(cardkit.CardkitError, match="encoding is unclear"):
        found(content)
    assert found(content, encoding="cp1251") == [("", "Иван Петров")]


@pytest.mark.skipif(not (SHARED / "gradebooks").is_dir(), reason="the reference gradebooks are not here")
@pytest.mark.parametrize(
    ("name", "people"),
    [
        ("brightspace.csv", [("0077001", "Ada Okoro"), ("0077002", "Bo Vance")]),
        ("gradescope-sid.csv", [("A7001", "Ada Okoro")]),
        ("german-name-vorname.csv", [("", "Ada Okoro"), ("", "Bo Vance"), ("", "Cy Okoro")]),
        ("moodle-german.csv", [("S1", "Ada Okoro")]),
        ("student-is-the-id.csv", [("1001", "Ann Lee"), ("1002", "Bo Vance")]),
        ("teams-long.csv", [("", "Ada Okoro"), ("", "Bo Vance")]),
    ],
)
def test_the_reference_gradebooks_give_their_students(name, people):
    assert found(SHARED / "gradebooks" / name) == people


@pytest.mark.skipif(not (SHARED / "gradebooks").is_dir(), reason="the reference gradebooks are not here")
def test_the_reference_code_page_is_asked_about():
    path = SHARED / "gradebooks" / "windows-1250.csv"
    with pytest.raises(cardkit.CardkitError, match="cp1250 gives 'Jiří Čech"):
        found(path)
    assert found(path, encoding="cp1250") == [("7", "Jiří Čech"), ("8", "Šárka Dvořáková")]


@pytest.mark.parametrize(
    "header",
    [
        "Name;Vorname;Matrikelnummer",
        "Nom;Prénom;Numéro d’identification",
        "Apellido(s);Nombre;Número de ID",
        "Cognome;Nome;Matricola",
        "Sobrenome;Nome;Matrícula",
        "Achternaam;Roepnaam;Leerlingnummer",
        "Nazwisko;Imię;Numer ID",
        "Příjmení;Jméno;ID",
        "Efternamn;Förnamn;ID-nummer",
        "Фамилия;Имя;ID",
    ],
)
def test_headings_in_other_languages(header):
    assert found(f"{header}\nBrontë;Renée;0042\nLee;Kim;0043\n".encode()) == TWO


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Name,First name\nKim Lee,Kim\nAda King,Ada\nRobert Diaz,Bo", ["Kim Lee", "Ada King", "Robert Diaz"]),
        ("Name,Surname\nKim Lee,Lee", ["Kim Lee"]),
        ("Name,Surname\nLee,Lee", ["Lee Lee"]),
        ("Name,First,Second\nKim Lee,7,9", ["Kim Lee"]),
        ("Voornaam,Tussenvoegsel,Achternaam\nAda,van der,Berg", ["Ada van der Berg"]),
        ("Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Gil", ["Ana Ruiz Gil"]),
        ("First name,Last name,Suffix\nAl,Green,III", ["Al Green III"]),
        ('Name,ID\n"Green, Al, Jr.",1\n"Green, Jr., Al",2\n"Green Jr., Al",3', ["Al Green Jr."] * 3),
        ("Green, Al, Jr.\nGreen, Al Jr.", ["Al Green Jr."] * 2),
        ("Name\nGreen, Al, Jr.", ["Al Green Jr."]),
    ],
)
def test_a_name_is_put_together_from_its_parts(content, names):
    assert [name for _, name in found(content.encode())] == names


@pytest.mark.parametrize(
    "content",
    [
        "sourcedId,status,role,username,givenName,familyName,identifier\nu1,,student,rb,Renée,Brontë,0042\n"
        "u2,,teacher,ak,Ada,King,\nu3,tobedeleted,student,bd,Bo,Diaz,9\n0043,active,student,kl,Kim,Lee,",
        "Name,SID,Role\nAda King,,Instructor\nRenée Brontë,0042,Student\nBo Diaz,,TA\nKim Lee,0043,Dealer",
        "Last Name,First Name,Student ID\nBrontë,Renée,0042\nKing_PreviewUser,Ada,\nLee,Kim,0043",
        "OrgDefinedId,Last Name,First Name\n#0042,Brontë,Renée\n#0043,Lee,Kim\n#,ZZStudent,ZZDemo",
        f"Student,ID,SIS User ID,SIS Login ID\nRenée Brontë,1,0042,\nKim Lee,2,0043,\nTestperson,3,,{'9f' * 20}",
        "Name,ID,Email\nRenée Brontë,0042,\nKim Lee,0043,\nTest Student,1,test@school.example",
        "Name,ID,Assignments,Points\n" + "Renée Brontë,0042,Quiz,1\nKim Lee,0043,Quiz,2\n" * 2,
    ],
)
def test_only_students_are_taken_and_each_once(content):
    assert found(content.encode()) == TWO


@pytest.mark.parametrize(
    "name",
    [
        "Zoë Ångström",
        "María Muñoz",
        "Søren Kjær",
        "Hélène Lefèvre",
        "João Simões",
        "Inês Conceição",
        "Anaïs D’Arc",
        "Jürgen Weiß",
        "Niccolò Mosé",
        "Øystein Ødegård",
        "Mª José",
        "Päivi Määttä",
    ],
)
def test_western_names_need_no_question(name):
    assert found(f"Name,Fee £\n{name},€5".encode("cp1252")) == [("", name)]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        (
            "cp1250",
            "Jiří Čech,Dvořák,Kučera,Němec,Kovač,Petrović,Łukasz,Kamiński,Wałęsa,Żak,Győző,Mihăilă,Ştefan",
        ),
        ("cp1254", "Y\u0131lmaz,Ayşe,Erdoğan,İpek"),
        ("cp1257", "Bērziņš,Rūta,Žukauskas"),
        ("cp1251", "Ян,Пётр"),
        ("cp1253", "Νίκος"),
        ("mac-roman", "Björn,María,Muñoz,Raúl,Ramón,Müller"),
        ("cp850", "Müller,René,Björn"),
        ("gbk", "李明"),
    ],
)
def test_other_code_pages_are_asked_about_not_garbled(encoding, names):
    for name in names.split(","):
        content = f"Name\n{name}".encode(encoding)
        with pytest.raises(cardkit.CardkitError, match="encoding is unclear"):
            found(content)
        assert name.split()[0] in " ".join(readings(content).values())
        assert found(content, encoding=encoding) == [("", name)]


def test_columns_can_be_named():
    rows = "7B;Brontë;Renée;0042\n7B;Lee;Kim;0043\n"
    assert found(rows.encode(), columns="-,last,first,id") == TWO
    assert found(f"Set;Clan;Known as;No\n{rows}".encode(), columns=["", "last", "first", "id"], header=1) == TWO
    assert found(b"Year 7\nKim Lee", header=1) == [("", "Kim Lee")]
    for options, cause in [
        ({"columns": "id,surname"}, "cannot hold 'surname'"),
        ({"columns": "id"}, "which column holds the name"),
        ({"columns": "name,name"}, "Two columns"),
        ({"header": 3}, "header's row"),
    ]:
        with pytest.raises(cardkit.CardkitError, match=cause):
            found(rows.encode(), **options)


def bomb():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "No students"),
        (lambda: b"x" * 5_000_001, "over 5 MB"),
        (lambda: b"Ada King\n" * 10_001, "over 10,000 rows"),
        (bomb, "over 50 MB unzipped"),
        (lambda: b"PK\x03\x04 and no more", "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Excel"),
        (lambda: b"%PDF-1.7", "not a spreadsheet"),
        (lambda: b"Ada\tKing\nKim\tLee", "Row 1: it is not clear which part"),
        (lambda: b"Name,ID\nAda,1\nKim,1", "Rows 2 and 3 have the same id"),
        (lambda: b"Name,ID\n,17", "Row 2: '17' has no name"),
        (lambda: b"Name,ID\nLee, Kim,17", "Row 2: it has more cells"),
        (lambda: b'Name,ID\n"Ada,1\nKim,2\n', "Row 2 opens a quotation mark"),
        (lambda: b'Name,Note\nAda,5" tall\nBo,"new\nKim,\n', "Row 3 opens a quotation mark"),
        (lambda: b"Name,Name\nAda,King", "Two columns are headed"),
        (lambda: b"Name,ID\nAda,1.23457E+11", "rounded the id"),
        (lambda: TYPED.encode("mac-roman"), "encoding is unclear"),
        (lambda: saved(workbook([["Name"], ["Ada"]], [["Name"], ["Kim"]])), "Several sheets"),
        (lambda: "no such file.csv", "cannot be read"),
        (lambda: None, "Give a file's path"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        cardkit.read_roster(make())


def test_people_are_paired_only_when_it_is_sure():
    known = [Person("007", "Ada King"), Person("", "Kim Lee"), Person("", "Kim Lee"), Person("9", "Bo Diaz")]
    listed = [Person("", "Kim Lee"), Person("8", "Bo Diaz"), Person("7", "Ada Byron")]
    assert pair_up(listed, known) == {2: 0}
