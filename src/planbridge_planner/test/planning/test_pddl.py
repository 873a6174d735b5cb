from planner_home import KITCHEN, declared, function
from planner_offline import repertoire_of

from planbridge_planner.preview import export_pddl, preview
from planbridge_protocol.messages import Function
from planbridge_scene.bddl import read_bddl
from planbridge_scene.forms import Form, read_forms, sections

SCRUB = function("scrub", "", "x", conditions="(exists (?s - sink) (visited ?s))", effects="(shiny ?x)")
CONNECTIVES = {"and", "or", "not", "imply", "when", "="}


def export(folder, text):
    scene, skills = read_bddl(KITCHEN.replace("milk_1", "milk.n.01_1")), [*declared(), SCRUB]
    export_pddl(preview(text, scene, [Function(**it) for it in skills]), scene, repertoire_of(skills), folder)


def atoms_in(form):
    inner = [item for item in form if isinstance(item, Form)]
    if form.head in ("forall", "exists"):
        return atoms_in(form[2])
    return [atom for item in inner for atom in atoms_in(item)] if inner or form.head in CONNECTIVES else [form]


def test_the_export_declares_all_that_it_uses(tmp_path):
    export(tmp_path, "(and (forn (2) (?a - apple) (inside ?a fridge_1)) (hot milk.n.01_1) (shiny key_1))")
    domain, problem = (read_forms((tmp_path / f"{name}.pddl").read_text()) for name in ("domain", "problem"))
    arities = {form[0]: len(form) for form in sections(domain, ":predicates")[0][1:]}
    constants = set(sections(domain, ":constants")[0])
    formulas = [action[index] for action in sections(domain, ":action") for index in (5, 7)]
    formulas += [*sections(domain, ":derived"), *sections(problem, ":init"), *sections(problem, ":goal")]
    atoms = [atom for formula in formulas for atom in atoms_in(formula)]
    assert ["hot", "milk-n-01_1"] in atoms and len(atoms) > 100
    for predicate, *names in atoms:
        assert arities[predicate] == len(names) + 1 and all(name in constants or name[0] == "?" for name in names)


def test_a_later_stage_starts_where_the_earlier_left_off(tmp_path):
    export(tmp_path, "Put the bread in the bin, then put the knife in the sink.")
    assert "(directly-inside bread_1 bin_1)" not in (tmp_path / "problem.pddl").read_text()
    assert "(directly-inside bread_1 bin_1)" in (tmp_path / "problem-2.pddl").read_text()
