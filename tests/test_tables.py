import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils import load_table
from course_utils.data import load_houses
from course_utils.paths import DATA
from course_utils.tables import Row, TableError, grid, read_rows, read_table

HEADER = "area,baths,price\n"
BODY = "2104,1.5,399.9\n1600,2.25,329.9\n12400,-0.5,1369\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
FROM_R = '"area","baths","price"\n' + "".join(f'"{i}",{r}\n' for i, r in enumerate(BODY.split(), 1))
CELLS = [["area", "baths", "price"], [2104, 1.5, 399.9], [1600, 2.25, 329.9], [12400, -0.5, 1369]]
EXPECTED = [[2104, 1.5], [1600, 2.25], [12400, -0.5]], [399.9, 329.9, 1369]


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def write(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def repacked(content, changes):
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name in {*parts, *changes}:
            new.writestr(name, changes.get(name, bytes)(parts.get(name, b"")))
    return file.getvalue()


def loaded(path, target=-1, **options):
    X, y = load_table(path, target, **options)
    return X.tolist(), y.tolist()


WITH_HEADER = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "european": EUROPEAN,
    "european, commas in the title": "Sales, Ames\n" + EUROPEAN.replace("area", "area, ft"),
    "thousands points": EUROPEAN.replace("2104", "2.104").replace("12400", "12.400"),
    "thousands spaces": EUROPEAN.replace("12400", "12\u202f400"),
    "thousands commas": CLEAN.replace("2104", '"2,104"').replace("1369", '"1,369.0"'),
    "quoted decimal commas": '"' + EUROPEAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "sep line": "sep=;\n" + EUROPEAN,
    "pipes": CLEAN.replace(",", " | "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "aligned": "Houses sold in Ames in 2024\n" + CLEAN.replace(",", "  \t "),
    "savetxt": "# " + CLEAN.replace(",", " "),
    "savetxt commas": "# " + CLEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "title": "House prices\n\n" + CLEAN,
    "title that is the target": "price,,\n" + CLEAN,
    "details": "Exported:,2024-05-01\nRows,3\nTarget,price\n" + CLEAN,
    "groups": "House,,Sale\n" + CLEAN,
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "case and spaces": " Area , Baths, PRICE \n" + BODY,
    "names with digits": "1st floor,Na,price\n" + BODY,
    "pandas index": "," + HEADER + "".join(f"{i},{r}\n" for i, r in enumerate(BODY.split())),
    "R": FROM_R.replace(",", " "),
    "R with tabs": FROM_R.replace(",", "\t"),
    "R with commas": FROM_R,
    "other spellings": CLEAN.replace("-", "−").replace("1600", "1.6E+03").replace("1.5", "１．５"),
    "xlsx": workbook(Data=CELLS),
    "xlsx moved": workbook(Data=[["Prices"], [], *([None, *row] for row in CELLS)]),
    "xlsx with notes": workbook(Notes=[["Read me"], ["Ames"]], Data=CELLS, More=[[1, 2], [3, 4]]),
    "xlsx of text": workbook(Data=[line.split(";") for line in EUROPEAN.splitlines()]),
}
WITHOUT_HEADER = {
    "commas": BODY,
    "tabs": BODY.replace(",", "\t"),
    "spaces": "  " + BODY.replace(",", "   "),
    "european": EUROPEAN.partition("\n")[2],
    "spaces and decimal commas": BODY.replace(",", " ").replace(".", ","),
    "title": "House prices 2024\n" + BODY,
    "typographic minus": BODY.replace("-", "−"),
    "octave": "# name: X\n# rows: 3\n" + BODY.replace(",", " "),
    "xlsx": workbook(Data=CELLS[1:]),
}


@pytest.mark.parametrize("target", ["price", " Price", -1])
@pytest.mark.parametrize("form", WITH_HEADER)
def test_every_form_with_a_header_gives_the_same_arrays(save, form, target):
    assert loaded(save(WITH_HEADER[form]), target) == EXPECTED


@pytest.mark.parametrize("form", WITHOUT_HEADER)
def test_every_form_without_a_header_gives_the_same_arrays(save, form):
    assert loaded(save(WITHOUT_HEADER[form]), 2) == EXPECTED


@pytest.mark.parametrize("repeats", [1, 300])
@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("面积,浴室,价格", "utf-8"),
        ("面积,浴室,价格", "gbk"),
        ("面积,浴室,价格", "utf-16"),
        ("Fläche,Bäder,Preis in €", "cp1252"),
    ],
)
def test_encodings(save, header, encoding, repeats):
    path = save(f"{header}\n{BODY * repeats}".encode(encoding))
    assert loaded(path, header.split(",")[-1])[1] == EXPECTED[1] * repeats


@pytest.mark.parametrize("name", ["m²", "°C", "−1", "1\xa0234", "张伟", "Zoë", "Иван"])
def test_one_utf8_word_late_in_a_file_is_read_as_utf8(save, name):
    assert read_rows(save(BODY * 5000 + f"{name},1,2\n"))[-1].cells[0] == name


def test_it_agrees_with_the_course_loader():
    X, y = load_table(DATA / "houses.csv", "price", features=["depth", 0])
    X_course, y_course = load_houses("depth", "area")
    assert np.array_equal(X, X_course) and np.array_equal(y, y_course)


def test_words_give_string_labels_and_features_leave_out_names(save):
    path = save('name,x,kind\n"Doe, J",1.5,None\nRoe,2.5,2nd\n')
    assert loaded(path, "kind", features="x") == ([[1.5], [2.5]], ["None", "2nd"])
    with pytest.raises(TableError, match=r"column A \('name'\) holds text.*row 2.*features="):
        load_table(path, "kind")


def test_a_first_row_with_a_label_is_data(save):
    assert loaded(save("5.1 3 setosa\n4.9 2 other\n")) == (
        [[5.1, 3], [4.9, 2]],
        ["setosa", "other"],
    )


@pytest.mark.parametrize(
    ("content", "target", "message"),
    [
        ("Title\n\n" + CLEAN.replace("2.25", ""), -1, r"row 5, column B \('baths'\) has no value"),
        (CLEAN.replace("2.25", "NaN"), -1, "row 3, column B .* holds 'NaN'"),
        (CLEAN.replace("2.25", "1e999"), -1, "row 3, column B"),
        (CLEAN.replace("2.25", "2_5"), -1, "row 3, column B"),
        (CLEAN.replace("329.9", "ask"), -1, "row 3, column C .* holds 'ask'"),
        (CLEAN.replace("2.25", '"2,25"'), -1, "row 3, column B .* decimal mark"),
        ("x,y\n" + "1,\n" * 9, -1, "row 6, column B .*; and 4 more"),
        ("x,y\n1,$5\n2,$6.50\n", -1, r"row 2, column B .* holds '\$5'.*no unit"),
        ("x,y\n1,5 kg\n2,6 kg\n", -1, "row 2, column B .* holds '5 kg'"),
        ("x,y\n1,cat\n2,n/a\n3,dog\n", -1, "row 3, column B .* holds 'n/a'"),
        ("x,y\n1,cat\n2," + "word " * 30, -1, "row 3, .* at most 100 characters"),
        (HEADER + "ft,count,k$\n" + BODY, -1, "row 2, column A .* holds 'ft'"),
        (CLEAN + "Total,3.25,2098.8\n", -1, "row 5, column A .* holds 'Total'"),
        (CLEAN.replace("12400", "12,400"), -1, "row 4: expected 3 cells, found 4"),
        ("1 2 3\n4 5\n6 7 8\n9 1 2\n", -1, "row 2: expected 3 values"),
        (CLEAN.replace("1600", '"1600'), -1, "row 3: a quotation mark"),
        ("1,2,3\n" + CLEAN, "price", "row 1 looks like data"),
        ("1,?,?\n" + CLEAN, -1, "row 1"),
        ("Ann,ask,cat\nBob,2,cat\nCy,3,cat\nDi,4,dog\n", -1, "row 1"),
        (CLEAN, "cost", "no column 'cost'. Its columns are 'area', 'baths', 'price'"),
        (CLEAN, 3, "count from 0 to 2"),
        (BODY, "price", "no header"),
        ("1,2,cat\n3,4,dog\n", "cat", "no header"),
        ("x,y,y\n1,2,3\n", "y", "2 columns called 'y'"),
        ("x,,y\n1,2,3\n", "y", "column B has values but no name"),
        ("y\n1\n2\n", "y", "no features"),
        (HEADER, "price", "no rows of data"),
        ("\n \n", -1, "is empty"),
        (bytes(range(256)) * 4, -1, "not text"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), -1, "old .xls"),
        (workbook(Data=CELLS)[:900], -1, "damaged"),
        (workbook(Data=[[], *CELLS, [1, "#DIV/0!", 3]]), -1, "row 6, column B"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_messages_name_the_cause(save, content, target, message):
    with pytest.raises(TableError, match=message):
        load_table(save(content), target)


def test_wrong_arguments_are_named(save, tmp_path):
    with pytest.raises(TableError, match=r"Cannot open .*absent\.csv"):
        load_table(tmp_path / "absent.csv", -1)
    with pytest.raises(TableError, match="cannot also be a feature"):
        load_table(save(CLEAN), "price", features=["area", -1])
    with pytest.raises(TableError, match="Its sheets are 'Data'"):
        load_table(save(workbook(Data=CELLS)), -1, sheet="Other")


@pytest.mark.parametrize(
    ("content", "with_point", "with_comma"),
    [
        ('x,y\n"1,234",5\n', 1234, 1.234),
        ("x;y\n1,234;5\n", 1234, 1.234),
        ("1.234;5\n", 1.234, 1234),
    ],
)
def test_a_possible_thousands_separator_is_never_guessed(save, content, with_point, with_comma):
    path = save(content)
    with pytest.raises(TableError, match=r"column A.*could be 1\.234, or 1234 .*decimal="):
        load_table(path, -1)
    assert loaded(path, decimal=".")[0] == [[with_point]]
    assert loaded(path, decimal=",")[0] == [[with_comma]]


def test_three_decimals_are_plain_in_a_comma_file_and_in_a_workbook(save):
    assert loaded(save("1.234,5.678\n")) == ([[1.234]], [5.678])
    assert loaded(save(workbook(Data=[["x", "y"], [1.234, "2,5"]]))) == ([[1.234]], [2.5])


@pytest.mark.parametrize("names", ["0,1,2", "2019,2020,2021"])
def test_numbers_that_could_be_names_are_never_guessed(save, names):
    path = save(f"{names}\n{BODY}")
    with pytest.raises(TableError, match="header=True or header=False"):
        load_table(path, -1)
    assert loaded(path, header=True) == loaded(path, names.split(",")[-1]) == EXPECTED
    assert len(loaded(path, header=False)[1]) == 4


def test_a_sheet_can_be_chosen(save):
    assert loaded(save(workbook(Old=[[1, 2], [3, 4]], New=CELLS)), sheet="new") == EXPECTED


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    first=st.lists(st.sampled_from(["7", "2.5", "", "?", "NA", "1O4", "$5", "3 kg"]), min_size=1),
    separator=st.sampled_from(",;\t"),
    m=st.integers(1, 6),
)
def test_a_damaged_first_row_is_never_dropped(save, first, separator, m):
    rows = [first[:3], *[["3", "4.5", "6"]] * m]
    try:
        y = load_table(save("\n".join(map(separator.join, rows))), -1)[1]
    except TableError as error:
        assert "row" in str(error) or "no features" in str(error)
    else:
        assert len(y) == m + any(first[:3])


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    rows=st.lists(st.tuples(*[st.floats(-1e20, 1e20)] * 3), min_size=1, max_size=8),
    marks=st.sampled_from([",.", ";,", "\t.", "\t,", " .", "|."]),
    top=st.sampled_from(["", "a{0}b{0}c\n", "Some results from the lab\n\na{0}b{0}c\n"]),
)
def test_numbers_come_back_exactly(save, rows, marks, top):
    separator, decimal = marks
    lines = [separator.join(f"{x:.17e}".replace(".", decimal) for x in row) for row in rows]
    X, y = load_table(save(top.format(separator) + "\n".join(lines)), -1)
    assert np.array_equal(np.column_stack([X, y]), rows)


def test_rows_are_numbered_as_a_spreadsheet_shows_them(save):
    path = save('sep=;\nTitle\n\n"two\nlines"; b \nc;d\n')
    assert read_rows(path) == [Row(1, ("Title",)), Row(3, ("two\nlines", "b")), Row(4, ("c", "d"))]


@pytest.mark.parametrize("names", [(), ("sis user id", "absent")])
@pytest.mark.parametrize("title", ["", "Gradebook\nCourse:,ML\n\n"])
def test_a_canvas_gradebook_keeps_its_rows_and_ids(save, title, names):
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (501),Current Score\n"
        ",,,,,Manual Posting,\n"
        "    Points Possible,,,,,10.00,(read only)\n"
        '"007, Student",901,00123,student_007,A,,\n'
        '"008, Student",902,00124,student_008,A,9.50,95\n'
    )
    table = read_table(save(title + text), names=names)
    assert [row.cells[0] for row in table.rows[:2]] == ["", "Points Possible"]
    assert [row.cells[table.index("SIS User ID")] for row in table.rows[2:]] == ["00123", "00124"]


@pytest.mark.parametrize("names", [(), ("Email address",)])
@pytest.mark.parametrize("m", [1, 2, 30])
def test_a_moodle_export_of_text_alone(save, m, names):
    header = ("First name", "Last name", "ID number", "Email address", "Course total (Real)")
    rows = [f"Student,s{i},,student_{i}@example.org,-\n" for i in range(m)]
    table = read_table(save("Class list\n" + ",".join(header) + "\n" + "".join(rows)), names=names)
    assert table.header == header
    assert [row.number for row in table.rows] == list(range(3, 3 + m))


def test_a_list_of_one_column(save):
    table = read_table(save("Class list\nstudent\nstudent 1\nstudent 2\n"), names=["Student"])
    assert [row.cells for row in table.rows] == [("student 1",), ("student 2",)]
    table = read_table(save("00123\n00124\n"), names=["Student"])
    assert table.header is None and len(table.rows) == 2


def test_workbook_ids_read_as_they_were_typed(save):
    table = read_table(save(workbook(Class=[["id"], [12345], ["00123"], [202412345678901]])))
    assert [row.cells[0] for row in table.rows] == ["12345", "00123", "202412345678901"]


SHEET = "xl/worksheets/sheet1.xml"


def many_uses_of_a_long_text():
    cells = b"".join(b'<row r="%d"><c t="s"><v>0</v></c></row>' % i for i in range(1, 300))
    changes = {
        SHEET: lambda _: b"<worksheet><sheetData>%b</sheetData></worksheet>" % cells,
        "xl/sharedStrings.xml": lambda _: b"<sst><si><t>%b</t></si></sst>" % (b"a" * 10**6),
    }
    return repacked(workbook(Data=CELLS), changes)


def zip_bomb():
    file = io.BytesIO(workbook(Data=CELLS))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as part,
    ):
        for _ in range(grid.MAX_UNPACKED_BYTES // 10**6):
            part.write(bytes(10**6))
    return file.getvalue()


def far_corner():
    return repacked(workbook(Data=CELLS), {SHEET: lambda xml: xml.replace(b"C4", b"XFD999999")})


@pytest.mark.parametrize(
    "make",
    [
        lambda: bytes(grid.MAX_FILE_BYTES + 1),
        lambda: "1,2\n" * (grid.MAX_ROWS + 1),
        lambda: ("1," * 999 + "1\n") * (grid.MAX_CELLS // 1000 + 1),
        lambda: "a," * 5000 + "b\n" + "1,2\n" * 5000,
        zip_bomb,
        many_uses_of_a_long_text,
        far_corner,
    ],
    ids=["bytes", "rows", "cells", "padding", "zip", "shared text", "far corner"],
)
def test_oversized_files_are_refused(save, make):
    with pytest.raises(TableError, match="limit of"):
        load_table(save(make()), -1)
