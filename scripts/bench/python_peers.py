"""Peers for the benchmark: `python_peers.py PEER THREADS SEED EDGES OUTPUT`.

A partition is written as a node and its group a line, and a cover as a community a line. Each peer imports only its
own library, since the whole command is timed.
"""

import random
import sys
from collections.abc import Iterable

Rows = Iterable[Iterable[str]]


def by_igraph(path: str, method: str, weights_option: str, **options: object) -> Rows:
    import igraph

    graph = igraph.Graph.Read_Ncol(path, directed=False)
    found = getattr(graph, method)(**options, **{weights_option: "weight" if graph.is_weighted() else None})
    return zip(graph.vs["name"], map(str, found.membership))


def leiden(path: str, _threads: int) -> Rows:
    return by_igraph(path, "community_leiden", "weights", objective_function="modularity")


def infomap(path: str, _threads: int) -> Rows:
    return by_igraph(path, "community_infomap", "edge_weights", trials=1)


def lfm(path: str, threads: int) -> Rows:
    import networkit

    networkit.setNumberOfThreads(threads)
    networkit.setSeed(random.getrandbits(32), False)
    reader = networkit.graphio.EdgeListReader("\t", 0, continuous=False)
    graph = reader.read(path)
    graph.removeSelfLoops()
    cover = networkit.community.LFM(graph, networkit.scd.LFMLocal(graph)).run().getCover()
    groups: dict[int, list[str]] = {}
    for name, node in reader.getNodeMap().items():
        for group in cover.subsetsOf(node):
            groups.setdefault(group, []).append(name)
    return list(groups.values())


def percolation(path: str, _threads: int) -> Rows:
    import networkx

    return [list(group) for group in networkx.community.k_clique_communities(networkx.read_edgelist(path), 4)]


if __name__ == "__main__":
    peer, threads, seed, edges, output = sys.argv[1:]
    random.seed(int(seed))
    run = {"leiden": leiden, "infomap": infomap, "lfm": lfm, "percolation": percolation}[peer]
    rows = run(edges, int(threads))
    with open(output, "w", encoding="utf-8") as file:
        file.writelines("\t".join(row) + "\n" for row in rows)
