"""Alignment and scoring done the plain way, for the tests to compare with."""

from collections import Counter


def alignment(reference, hypothesis):
    """The whole table, then the tie rule: match, deletion, insertion, substitution."""
    cost = [list(range(len(hypothesis) + 1))]
    for i, word in enumerate(reference, 1):
        above, row = cost[-1], [i]
        for j, other in enumerate(hypothesis, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (word != other)))
        cost.append(row)
    codes = []
    i, j = len(reference), len(hypothesis)
    while i or j:
        if i and j and reference[i - 1] == hypothesis[j - 1]:
            code = "C"
        elif i and cost[i - 1][j] + 1 == cost[i][j]:
            code = "D"
        elif j and cost[i][j - 1] + 1 == cost[i][j]:
            code = "I"
        else:
            code = "S"
        codes.append(code)
        i -= code != "I"
        j -= code != "D"
    return "".join(reversed(codes))


def chunks(tags):
    """Each entity of IOB tags as its label and the places of its words."""
    found = []
    for i, tag in enumerate(tags):
        if tag[0] == "I" and i and tags[i - 1][2:] == tag[2:]:
            found[-1][1].append(i)
        elif tag != "O":
            found.append((tag[2:], [i]))
    return [(label, tuple(places)) for label, places in found]


def padded(codes, gold_tags, system_tags):
    """Both sides' tags with an O at each gap."""
    gold, system = iter(gold_tags), iter(system_tags)
    return (
        ["O" if code == "I" else next(gold) for code in codes],
        ["O" if code == "D" else next(system) for code in codes],
    )


def evalita(gold, system):
    """Counts of gold, found and correct. A side is its words and their tags."""
    ours, theirs = map(chunks, padded(alignment(gold[0], system[0]), gold[1], system[1]))
    return len(ours), len(theirs), len(set(ours) & set(theirs))


def strict(gold, system):
    codes = alignment(gold[0], system[0])
    pairs = zip(*padded(codes, range(len(gold[0])), range(len(system[0]))), strict=True)
    partner = {theirs: ours for ours, theirs in pairs}
    ours, theirs = chunks(gold[1]), chunks(system[1])
    correct = sum((label, tuple(map(partner.get, places))) in ours for label, places in theirs)
    return len(ours), len(theirs), correct


def slue(gold, system, phrases=True):
    ours, theirs = (
        Counter((label, phrases and tuple(words[i] for i in at)) for label, at in chunks(tags))
        for words, tags in (gold, system)
    )
    return ours.total(), theirs.total(), (ours & theirs).total()
