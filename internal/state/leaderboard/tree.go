package leaderboard

import "slices"

// fanout is the most keys in a leaf and the most children of any other node.
const fanout = 32

// sortKey places a player on a leaderboard; lower is better. It holds no pointer, so
// the collector never scans a leaf.
type sortKey struct {
	score   uint64 // see scoreOf
	reached int64
	player  int64
}

func (k sortKey) less(other sortKey) bool {
	if k.score != other.score {
		return k.score < other.score
	}
	if k.reached != other.reached {
		return k.reached < other.reached
	}
	return k.player < other.player
}

// tree is a B+ tree whose nodes know their size, which makes a key's rank one
// descent. The zero value is empty.
type tree struct {
	floor    sortKey // no key here is lower; unused in a first child
	size     int
	keys     []sortKey // in a leaf
	children []tree    // in any other node
}

// treeOf sorts keys, which must all differ, into a tree of full nodes.
func treeOf(keys []sortKey) tree {
	if len(keys) == 0 {
		return tree{}
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		if a.less(b) {
			return -1
		}
		return 1
	})
	var level []tree
	for leaf := range slices.Chunk(keys, fanout) {
		level = append(level, tree{floor: leaf[0], size: len(leaf), keys: slices.Clone(leaf)})
	}
	for len(level) > 1 {
		var parents []tree
		for children := range slices.Chunk(level, fanout) {
			parents = append(parents, parentOf(children))
		}
		level = parents
	}
	return level[0]
}

// parentOf returns a node with a copy of the children.
func parentOf(children []tree) tree {
	parent := tree{floor: children[0].floor, children: append(make([]tree, 0, fanout), children...)}
	for _, child := range children {
		parent.size += child.size
	}
	return parent
}

// rank counts the keys below key.
func (t *tree) rank(key sortKey) int {
	below := 0
	for t.children != nil {
		index, skipped := t.child(key)
		below += skipped
		t = &t.children[index]
	}
	return below + t.position(key)
}

// child finds the child that key belongs in, and counts the keys before it.
// Like position it scans: the processor fetches ahead of a scan, while a binary
// search of a cold node waits for memory at every step.
func (t *tree) child(key sortKey) (index, skipped int) {
	for index+1 < len(t.children) && !key.less(t.children[index+1].floor) {
		skipped += t.children[index].size
		index++
	}
	return index, skipped
}

func (t *tree) position(key sortKey) int {
	for index := range t.keys {
		if !t.keys[index].less(key) {
			return index
		}
	}
	return len(t.keys)
}

func (t *tree) width() int { return len(t.keys) + len(t.children) }

// insert adds a key that is not in the tree.
func (t *tree) insert(key sortKey) {
	if t.width() == fanout {
		*t = tree{size: t.size, children: []tree{*t}}
	}
	for t.children != nil {
		t.size++
		index, _ := t.child(key)
		if t.children[index].width() == fanout {
			t.children = slices.Insert(t.children, index+1, t.children[index].split())
			index, _ = t.child(key)
		}
		t = &t.children[index]
	}
	t.size++
	t.keys = slices.Insert(t.keys, t.position(key), key)
}

// split moves the upper half of a full node into a new one.
func (t *tree) split() (upper tree) {
	const half = fanout / 2
	if t.children == nil {
		upper.keys = append(make([]sortKey, 0, fanout), t.keys[half:]...)
		upper.floor, upper.size = upper.keys[0], half
		t.keys = t.keys[:half]
	} else {
		upper = parentOf(t.children[half:])
		t.children = slices.Delete(t.children, half, fanout)
	}
	t.size -= upper.size
	return upper
}

// remove takes out a key that is in the tree.
func (t *tree) remove(key sortKey) {
	t.removeBelow(key)
	for len(t.children) == 1 {
		*t = t.children[0]
	}
}

func (t *tree) removeBelow(key sortKey) {
	t.size--
	if t.children == nil {
		index := t.position(key)
		t.keys = slices.Delete(t.keys, index, index+1)
		return
	}
	index, _ := t.child(key)
	t.children[index].removeBelow(key)
	if t.children[index].width() < fanout/4 && len(t.children) > 1 {
		t.merge(max(index-1, 0))
	}
}

// merge joins a child and the next one, if they fit in one node.
func (t *tree) merge(index int) {
	lower, upper := &t.children[index], &t.children[index+1]
	if lower.width()+upper.width() > fanout {
		return
	}
	if upper.children != nil {
		upper.children[0].floor = upper.floor
	}
	lower.size += upper.size
	lower.keys = append(lower.keys, upper.keys...)
	lower.children = append(lower.children, upper.children...)
	t.children = slices.Delete(t.children, index+1, index+2)
}

// appendLowest appends keys in order until there are n.
func (t *tree) appendLowest(keys []sortKey, n int) []sortKey {
	for index := 0; index < len(t.children) && len(keys) < n; index++ {
		keys = t.children[index].appendLowest(keys, n)
	}
	return append(keys, t.keys[:min(len(t.keys), n-len(keys))]...)
}
