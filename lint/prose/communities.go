package prose

import "slices"

// network is an undirected weighted graph. Each edge is stored at both of its nodes.
type network [][]edge

type edge struct {
	to     int
	weight float64
}

func (g network) join(a, b int, weight float64) {
	g[a], g[b] = append(g[a], edge{b, weight}), append(g[b], edge{a, weight})
}

// resolution is the Louvain resolution parameter. A value above 1 gives smaller, more specific groups.
const resolution = 1.5

// communities assigns a community number to each node by the Louvain method. No community gets more than largest nodes.
func (g network) communities(largest int) []int {
	community := make([]int, len(g))
	sizes := make([]int, len(g))
	for i := range g {
		community[i], sizes[i] = i, 1
	}
	for {
		joined, count := g.settle(sizes, largest)
		if count == len(g) {
			return community
		}
		merged := make(network, count)
		mergedSizes := make([]int, count)
		for i, edges := range g {
			mergedSizes[joined[i]] += sizes[i]
			for _, e := range edges {
				merged[joined[i]] = append(merged[joined[i]], edge{joined[e.to], e.weight})
			}
		}
		for i := range community {
			community[i] = joined[community[i]]
		}
		g, sizes = merged, mergedSizes
	}
}

// settle moves nodes between communities until no move improves modularity, and numbers the communities from 0.
func (g network) settle(sizes []int, largest int) (community []int, count int) {
	community = make([]int, len(g))
	degrees := make([]float64, len(g))
	total := 0.0
	for i, edges := range g {
		community[i] = i
		for _, e := range edges {
			degrees[i] += e.weight
		}
		total += degrees[i]
	}
	volumes := slices.Clone(degrees)
	members := slices.Clone(sizes)
	pull := make([]float64, len(g))
	const mostRounds = 10
	for round, moved := 0, true; moved && round < mostRounds; round++ {
		moved = false
		for i, edges := range g {
			own := community[i]
			volumes[own] -= degrees[i]
			members[own] -= sizes[i]
			for _, e := range edges {
				if e.to != i {
					pull[community[e.to]] += e.weight
				}
			}
			gain := func(c int) float64 { return pull[c] - float64(resolution*degrees[i]*volumes[c])/total }
			for _, e := range edges {
				c := community[e.to]
				if members[c]+sizes[i] <= largest && gain(c) > gain(community[i]) {
					community[i] = c
				}
			}
			for _, e := range edges {
				pull[community[e.to]] = 0
			}
			pull[own] = 0
			moved = moved || community[i] != own
			volumes[community[i]] += degrees[i]
			members[community[i]] += sizes[i]
		}
	}
	numbers := map[int]int{}
	for i, c := range community {
		_, known := numbers[c]
		if !known {
			numbers[c] = len(numbers)
		}
		community[i] = numbers[c]
	}
	return community, len(numbers)
}
