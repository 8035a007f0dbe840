"""
Eight threads do the same thing at once, in a process where it has never been done.

Run as a script, it prints what went wrong.
"""

import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

from cgt_sage.all import (
    GEN,
    QQ,
    ZZ,
    BipartiteMonoid,
    DeadEndingMisere,
    DicotMisere,
    FullMisere,
    GuaranteedScoring,
    HeapGame,
    ImpartialMisere,
    LoopyGames,
    MisereUniverse,
    Nimbers,
    NormalPlay,
)

THREADS = 8
HALF, THIRD = QQ((1, 2)), QQ((1, 3))

MEETINGS = {
    "rationals": lambda: HALF + NormalPlay()("{1|0}") + 1 - HALF,
    "order": lambda: (NormalPlay()("^") < THIRD, ZZ(0) == NormalPlay()("{*|*}")),
    "multiples": lambda: ZZ(3) * NormalPlay()("^") * ZZ(2) * 3 + 2 * (QQ(2) * NormalPlay()("v")),
    "misere": lambda: ZZ(2) * DeadEndingMisere()("{1|0}") + DeadEndingMisere()("*"),
    "between universes": lambda: FullMisere()(DicotMisere()("*").form()),
    "generated universe": lambda: MisereUniverse(["{|0,-2}"])("*"),
    "scoring": lambda: ZZ(2) * GuaranteedScoring()("<1|0>") + THIRD,
    "loopy": lambda: NormalPlay()("^") + ZZ(2) * LoopyGames()("over") + HALF,
    "impartial": lambda: ZZ(2) * ImpartialMisere()("*2") * 2,
    "nimbers": lambda: Nimbers()(3) * Nimbers()(5) * ZZ(3),
    "monoid": lambda: BipartiteMonoid("<a | a^2 = 1>", ["a"]).gen(0) ** 3,
    "quotient": lambda: HeapGame("0.77").misere_quotient().an_element(),
    "census": lambda: NormalPlay().born_by(2).poset().cardinality(),
    "thermograph": lambda: NormalPlay()("{3||1|0}").cool(HALF).temperature(),
    "group": lambda: GEN("A5").nim_value(),
}


def disagreements(meetings, seed):
    names = list(meetings)
    Random(seed).shuffle(names)
    start = threading.Barrier(THREADS)

    def meet(name):
        start.wait()
        return meetings[name]()

    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(THREADS) as pool:
        for _ in range(2):
            for name in names:
                answers = list(pool.map(meet, [name] * THREADS))
                if answers != [meetings[name]()] * THREADS:
                    yield name
            gc.collect()  # Sage forgets the maps that nothing else holds


if __name__ == "__main__":
    print(list(disagreements(MEETINGS, int(sys.argv[1]))))
