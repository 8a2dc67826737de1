"""What the columns of a class list are called, in gradebooks and in the main European languages."""

import re
import unicodedata

FIELDS = {
    "name": "Whole name",
    "first": "First name",
    "infix": "Name prefix",
    "last": "Last name",
    "second": "Second last name",
    "suffix": "Name suffix",
    "id": "ID",
    "email": "Email",
    "role": "Role",
}
Columns = dict[str, list[int]]
"""For each field, the places of the columns that may hold it, best first."""


def bare(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _each(words: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(bare, words.split(","))))


HEADINGS = {
    "name": _each(
        """student, name, full name, student name, pupil, pupil name, learner, names, students, display name,
        vollständiger Name, Schüler, Schülerin, Schüler/in, Schülername, nom complet, nom et prénom, nom prénom,
        nom, élève, étudiant, nombre completo, nombre y apellidos, apellidos y nombre, nombre, nombres, alumno,
        alumno/a, estudiante, nome completo, nome e cognome, cognome e nome, nome, alunno, studente, aluno,
        volledige naam, naam, leerling, imię i nazwisko, nazwisko i imię, uczeń, jméno a příjmení, celé jméno,
        jméno, namn, navn, nume, ad soyad, ad\u0131 soyad\u0131, ονοματεπώνυμο, όνομα, ФИО, имя, ПІБ"""
    ),
    "first": _each(
        """first name, given name, forename, first, first names, given names, student first name, Vorname,
        Vornamen, Rufname, prénom, prénoms, voornaam, roepnaam, imię, křestní jméno, meno, förnamn, fornavn,
        etunimi, prenume, keresztnév, utónév, ime, ad, ad\u0131, nome próprio, ім'я"""
    ),
    "infix": _each("tussenvoegsel, tussenvoegsels, voorvoegsel"),
    "last": _each(
        """last name, surname, family name, last, student last name, Nachname, Familienname, nom de famille,
        apellidos, apellido, primer apellido, apellido 1, cognoms, cognome, sobrenome, apelido, achternaam,
        nazwisko, příjmení, priezvisko, efternamn, efternavn, etternavn, sukunimi, nume de familie, vezetéknév,
        prezime, priimek, soyad, soyad\u0131, επώνυμο, фамилия, прізвище"""
    ),
    "second": _each("segundo apellido, apellido 2"),
    "suffix": _each("suffix, name suffix"),
    "id": _each(
        """SIS user id, student id, id number, student number, student no, pupil id, org defined id, SID,
        ID-Nummer, Matrikelnummer, Schülernummer, numéro d'identification, numéro étudiant, número de ID,
        número de identificação, matrícula, codice identificativo, matricola, leerlingnummer, studentnummer,
        numer ID, numer albumu, tunnistenumero, id, identifier, sourced id, identifiant, username"""
    ),
    "email": _each(
        """email address, email, student email, mail, E-Mail-Adresse, adresse de courriel, adresse e-mail,
        adresse mail, courriel, dirección de correo, correo electrónico, correo, indirizzo email,
        endereço de e-mail, e-mailadres, adres e-mail, e-mailová adresa, e-post, e-postadress, e-postadresse,
        mailadresse, sähköposti, sähköpostiosoite, e-posta, адрес электронной почты, SIS login id, username"""
    ),
    "role": _each("role, roles, user role, course role, Rolle, Rollen, rol, ruolo, papel, rola, roll"),
}
"""The headings for each field, best first."""
POINTS_ROWS = _each("points possible, points")
LABELS = POINTS_ROWS + _each("date, manual posting, total, totals, average, class average")
"""What a gradebook calls its own rows."""
STAFF = frozenset(
    _each(
        """teacher, editing teacher, non-editing teacher, co-teacher, instructor, professor, faculty, staff, TA,
        teaching assistant, reader, grader, tutor, aide, administrator, admin, manager, owner, designer,
        course builder, observer, proctor, parent, guardian, relative, demo student, test student, Lehrer,
        Lehrerin, Lehrer/in, Lehrkraft, Trainer/in, enseignant, enseignante, professeur, profesor, profesora,
        docente, insegnante, docent, leraar, nauczyciel, učitel, lärare, lærer, opettaja"""
    )
)
TEST_STUDENT = re.compile(r"teststudent|studenttest|(zz)?demo(zz)?student|zzstudentzzdemo|.*previewuser")


def columns_of(header: list[str]) -> Columns:
    headings = [bare(cell) for cell in header]
    return {
        field: [at for name in names if name in headings for at, each in enumerate(headings) if each == name]
        for field, names in HEADINGS.items()
    }


def is_header(row: list[str]) -> bool:
    columns = columns_of(row)
    return bool(columns["name"] or (columns["first"] and columns["last"]))


def is_long(header: list[str]) -> bool:
    """Whether there is a row for each student's each assignment, as Teams exports."""
    headings = set(map(bare, header))
    return bool(
        headings & {"assignments", "assignment", "assignmentname"} and headings & {"points", "maxpoints"}
    )
