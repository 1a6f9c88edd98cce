from fixtures.served import Server, write_workspace


def test_a_problems_page_states_its_rules_and_offers_only_its_languages(tmp_path):
    workspace = write_workspace(tmp_path)
    layer = workspace / "problems/hanoi-count"
    layer.mkdir(parents=True)
    (layer / "problem.yaml").write_text("rules: {languages: [python], forbid: [pow, math.sqrt]}")
    with Server(workspace) as server:
        page = server.visitor().get("/problems/hanoi-count").text
    assert "<code>pow, math.sqrt</code>" in page
    assert page.count("data-extensions=") == 1 and '<option value="python"' in page
