"""On "Who is stuck", the teacher groups the students by a small input."""

from fixtures.served import WRONG_ON_LARGE, Server, needs_class, write_workspace

pytestmark = needs_class


def test_students_who_fail_one_case_for_two_reasons_are_told_apart(tmp_path):
    programs = {"kim": WRONG_ON_LARGE, "lee": f"{WRONG_ON_LARGE}  # mine", "park": "print(3)"}
    with Server(write_workspace(tmp_path), "--class") as server:
        teacher = server.visitor("teacher", server.password)
        id = teacher.assign()
        for name, password in teacher.add_students(*programs).items():
            server.visitor(name, password).submit(programs[name], id)
        assert len(teacher.get(f"/assignments/{id}/progress").select(".same")) == 1
        grouped = teacher.settled(f"/assignments/{id}/mistakes", problem="sum")
    assert grouped.select(".same a.tag") == ["kim try 1", "lee try 1", "park try 1"]
    assert grouped.select(".same figure:first-child pre") == ["50 0", "0 0"]
