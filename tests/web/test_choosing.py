"""The list's filters, and what a home page suggests to whom."""

from fixtures.served import RIGHT, Server, needs_class, write_workspace


def workspace(folder):
    spec = write_workspace(folder) / "problems/sum/problem.yaml"
    spec.write_text(spec.read_text() + "tags: [<i>own</i>, 사칙연산]\nlevel: Bronze V\n")
    return folder


def test_the_page_filters_as_the_command_does(tmp_path, judge, own_archives):
    with Server(workspace(tmp_path)) as server:
        me = server.visitor()
        for query, options in (
            ("tag=bfs&sort=hardest", "--tag bfs --sort hardest"),
            ("level=medium..&state=unsolved", "--level medium.. --unsolved"),
            ("q=arithmetic+b5", "arithmetic b5"),
        ):
            titles = [
                one["title"] for one in judge("list", *options.split(), "--json").json["problems"]
            ]
            assert me.get(f"/problems?{query}").select("td .strong") == titles != []
        assert "Did you mean 'greedy'?" in me.get("/problems?tag=gredy").select(".empty p")[0]
        assert me.get("/problems?sort=x&state=x&list=%00&level=..&tag=(").status == 200
        home = me.get("/")
        assert home.select(".suggestions a")[0] == "Sum <b>of</b> Two"
        assert "<i>own</i> 0 / 1" in home.select(".topics li")


@needs_class
def test_a_student_sees_only_their_own_progress_and_nothing_hidden(tmp_path):
    with Server(workspace(tmp_path), "--class") as server:
        teacher = server.visitor("teacher", server.password)
        kim, lee = (server.visitor(*one) for one in teacher.add_students("kim", "lee").items())
        week = teacher.assign(hints="on")
        exam = teacher.assign(title="Exam", problems="perfect-crime", deadline=2)
        teacher.assign(title="Later", problems="tree-bfs", starts_at=1, deadline=3, hints="on")
        kim.submit(RIGHT, week)
        assert "arithmetic 1 / 1" in kim.get("/").select(".topics li")
        assert kim.get("/").select(".suggestions a") == ["Perfect Crime"]
        home = lee.get("/")
        assert home.select(".topics li") == ["<i>own</i> 0 / 1", "arithmetic 0 / 1"]
        assert home.select(".suggestions a") == ["Sum <b>of</b> Two", "Perfect Crime"]
        assert f"/problems/perfect-crime?assignment={exam}" in home.text
        assert not any(word in home.text for word in ("DP", "knapsack", "BFS", "Breadth"))
