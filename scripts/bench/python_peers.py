"""Peers for the benchmark: `python_peers.py PEER THREADS EDGES OUTPUT` writes a community a line.

Each imports only its own library, since the whole command is timed.
"""

import random
import sys


def by_igraph(path: str, method: str, **options: object) -> list[list[str]]:
    import igraph

    graph = igraph.Graph.Read_Ncol(path, directed=False).simplify()
    names = graph.vs["name"]
    return [[names[node] for node in group] for group in getattr(graph, method)(**options)]


def leiden(path: str, _threads: int) -> list[list[str]]:
    return by_igraph(path, "community_leiden", objective_function="modularity")


def infomap(path: str, _threads: int) -> list[list[str]]:
    return by_igraph(path, "community_infomap", trials=1)


def lfm(path: str, threads: int) -> list[list[str]]:
    import networkit

    networkit.setNumberOfThreads(threads)
    networkit.setSeed(0, False)
    reader = networkit.graphio.EdgeListReader("\t", 0, continuous=False)
    graph = reader.read(path)
    graph.removeSelfLoops()
    cover = networkit.community.LFM(graph, networkit.scd.LFMLocal(graph)).run().getCover()
    groups: dict[int, list[str]] = {}
    for name, node in reader.getNodeMap().items():
        for group in cover.subsetsOf(node):
            groups.setdefault(group, []).append(name)
    return list(groups.values())


def percolation(path: str, _threads: int) -> list[list[str]]:
    import networkx

    return [list(group) for group in networkx.community.k_clique_communities(networkx.read_edgelist(path), 4)]


if __name__ == "__main__":
    peer, threads, edges, output = sys.argv[1:]
    random.seed(0)
    run = {"leiden": leiden, "infomap": infomap, "lfm": lfm, "percolation": percolation}[peer]
    communities = run(edges, int(threads))
    with open(output, "w", encoding="utf-8") as file:
        file.writelines("\t".join(members) + "\n" for members in communities)
