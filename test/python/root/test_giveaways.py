from types import SimpleNamespace

from mascod.root.building.giveaways import Giveaways


def pair(label, added):
    seed = SimpleNamespace(text="arith.addi %x, %y")
    return SimpleNamespace(seed=seed, text=f"{seed.text}\n{added}", label=label)


def test_a_word_that_only_one_label_brings_in_is_rationed():
    giveaways = Giveaways(100, [pair("fails", "cf.assert %ok")] * 3)
    assert not giveaways.allows(pair("fails", "cf.assert %other"))
    assert giveaways.allows(pair("fails", "arith.addi %y, %y"))
    giveaways.add(pair("equivalent", "cf.assert %ok"))
    assert giveaways.allows(pair("fails", "cf.assert %other"))
