"""A composed round that is easy to count, with several endings.

Nobody builds, and no ace, 2S or 10D is played to capture, so every preset allows it.
"""

import re

# After these 41 moves the table is empty, and the piles are:
#   Ann: 26 cards, 4 spades (10S JS QS KS), 10D, AC, and sweeps at moves 7 and 41.
#   Bob: 19 cards, 9 spades (AS to 9S), 2S, AS, AH, and a sweep at move 2.
_FIRST_41 = """\
table AS 2S 4S 5S
1. Ann: 6D trails
2. Bob: 9S takes AS+2S+6D, 4S+5S sweep
3. Ann: AC trails
4. Bob: 9D trails
5. Ann: 10D trails
6. Bob: 10H trails
7. Ann: 10S takes AC+9D, 10D, 10H sweep
8. Bob: KC trails
9. Ann: 9C trails
10. Bob: 7C trails
11. Ann: 2C trails
12. Bob: 9H takes 9C, 7C+2C
13. Ann: 8C trails
14. Bob: 2D trails
15. Ann: 6C trails
16. Bob: 4C trails
17. Ann: 10C takes 8C+2D, 6C+4C
18. Bob: JH trails
19. Ann: JS takes JH
20. Bob: JD trails
21. Ann: JC takes JD
22. Bob: QH trails
23. Ann: QS takes QH
24. Bob: QD trails
25. Ann: QC takes QD
26. Bob: 8D trails
27. Ann: 4H trails
28. Bob: 4D trails
29. Ann: 8H takes 8D, 4H+4D
30. Bob: 7D trails
31. Ann: 7H takes 7D
32. Bob: 6S trails
33. Ann: AH trails
34. Bob: 7S takes 6S+AH
35. Ann: 3S trails
36. Bob: 5C trails
37. Ann: 3D trails
38. Bob: 8S takes 3S+5C
39. Ann: 3C trails
40. Bob: 6H takes 3D+3C
41. Ann: KS takes KC sweep
"""


def ending(last_seven):
    """The round, finished with these plays of AD, 2H, 3H, 5H, 5D, KH and KD."""
    return _FIRST_41 + "".join(f"{at}. {move}\n" for at, move in enumerate(last_seven, 42))


# Ann has 30 cards. Bob has 22, with the last capture and so the leftover AD.
# In `standard`: Ann 3 (cards) + 2 (10D) + 1 (AC) = 6. Bob 1 (spades) + 1 (2S) + 3 (aces) = 5.
ROUND = ending(
    [
        "Bob: AD trails",
        "Ann: 2H trails",
        "Bob: 3H trails",
        "Ann: KH trails",
        "Bob: 5H trails",
        "Ann: 5D takes 2H+3H, 5H",
        "Bob: KD takes KH",
    ]
)
# Ann leaves those four cards to Bob, which makes 26 each, and 3-5 in `standard`.
LEVEL = ROUND.replace("5D takes 2H+3H, 5H", "5D trails")
# Ann has 31 cards, with AD, and Bob sweeps with the last card. 7-4 in `standard`.
LAST_MOVE_SWEEPS = ending(
    [
        "Bob: KD trails",
        "Ann: AD trails",
        "Bob: 2H trails",
        "Ann: 3H takes AD+2H",
        "Bob: 5H trails",
        "Ann: KH takes KD",
        "Bob: 5D takes 5H",
    ]
)


def mirrored(text):
    """With Ann and Bob changing places, for a round that Bob leads."""
    return re.sub("Ann|Bob", lambda name: "Bob" if name[0] == "Ann" else "Ann", text)


def game(rules, *scores, then=ROUND):
    """Reported rounds, such as "7-4", and `then` notated ones, of which Ann leads the first."""
    dealer = "Ann" if len(scores) % 2 else "Bob"
    tags = f'[Players "Ann, Bob"]\n[Dealer "{dealer}"]\n[Rules "{rules}"]\n'
    return tags + "".join(f"score {score}\n" for score in scores) + then
