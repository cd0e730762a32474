package policy

import (
	"bytes"
	"encoding/gob"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

type encodedGraph struct {
	Size        Size
	DomainEdges int
	Adjacency   tensor.Adjacency
}

// GobEncode lets a graph travel between processes of one executable. It is no format for storage.
func (g *Graph) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(encodedGraph{g.size, g.domainEdges, g.adjacency})
	return data.Bytes(), err
}

// GobDecode undoes GobEncode.
func (g *Graph) GobDecode(data []byte) error {
	var e encodedGraph
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&e)
	*g = Graph{e.Size, e.DomainEdges, e.Adjacency}
	return err
}
