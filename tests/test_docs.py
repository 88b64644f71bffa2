import re
import shutil

import pytest

from docs.make_guide import GUIDES, guide
from pages.state.paths import DATA

ROOT = DATA.parent
DOCUMENTS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    shutil.copytree(DATA, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec("\n".join(blocks), {})
    assert capsys.readouterr().out.startswith("converged")


@pytest.mark.parametrize("which", GUIDES)
def test_the_teaching_guide_is_that_of_the_talk(which):
    assert GUIDES[which].read_text(encoding="utf-8") == guide(*which), "python -m docs.make_guide"


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_links_lead_somewhere(document):
    targets = re.findall(r"\]\((?!http)([^)#]+)", document.read_text(encoding="utf-8"))
    assert [target for target in targets if not (document.parent / target).exists()] == []
