// Command generate writes the assembly kernels of package cpu.
// It is a module of its own, so that the solver does not depend on avo.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	floatBytes  = 4
	tileVectors = 2
	sumCols     = 32
)

type instructionSet struct {
	name     string
	lanes    int
	vector   func() reg.VecVirtual
	tileRows []int
}

func main() {
	for _, set := range []instructionSet{
		{name: "AVX2", lanes: 8, vector: build.YMM, tileRows: []int{6, 4, 1}},
		{name: "AVX512", lanes: 16, vector: build.ZMM, tileRows: []int{8, 4, 1}},
	} {
		for _, rows := range set.tileRows {
			set.tile(rows)
		}
		set.sum()
	}
	build.Generate()
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func (s instructionSet) vectors(count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = s.vector()
	}
	return vectors
}

func (s instructionSet) vectorAt(base reg.Register, index int) operand.Mem {
	return operand.Mem{Base: base, Disp: index * s.lanes * floatBytes}
}

// tile keeps a tile of the result in registers through the whole depth.
func (s instructionSet) tile(rows int) {
	function(fmt.Sprint("tile", rows, s.name), "func(a *float32, aRowStep, aDepthStep int, b *float32, bStep, depth int, "+
		"addend *float32, addendStep int, c *float32, cStep int, floor float32)")
	sums := make([][]reg.VecVirtual, rows)
	addend, addendStep := parameter("addend"), parameter("addendStep")
	for i := range sums {
		sums[i] = s.vectors(tileVectors)
		for j, sum := range sums[i] {
			build.VMOVUPS(s.vectorAt(addend, j), sum)
		}
		build.ADDQ(addendStep, addend)
	}
	s.accumulate(sums)
	s.store(sums)
	build.VZEROUPPER()
	build.RET()
}

func (s instructionSet) accumulate(sums [][]reg.VecVirtual) {
	aRowStep, aDepthStep := parameter("aRowStep"), parameter("aDepthStep")
	b := parameter("b")
	bStep := parameter("bStep")
	depth := parameter("depth")
	// An address reaches three rows from one base.
	const reach = 3
	bases := []reg.Register{parameter("a")}
	for len(bases)*reach < len(sums) {
		next := build.GP64()
		build.LEAQ(operand.Mem{Base: bases[len(bases)-1], Index: aRowStep, Scale: 2}, next)
		build.ADDQ(aRowStep, next)
		bases = append(bases, next)
	}

	build.Label("level")
	bRow := s.vectors(tileVectors)
	for j, vector := range bRow {
		build.VMOVUPS(s.vectorAt(b, j), vector)
	}
	for i := range sums {
		element, factor := operand.Mem{Base: bases[i/reach]}, s.vector()
		if i%reach > 0 {
			element = element.Idx(aRowStep, uint8(i%reach))
		}
		build.VBROADCASTSS(element, factor)
		for j, sum := range sums[i] {
			build.VFMADD231PS(bRow[j], factor, sum)
		}
	}
	for _, base := range bases {
		build.ADDQ(aDepthStep, base)
	}
	build.ADDQ(bStep, b)
	build.DECQ(depth)
	build.JNZ(operand.LabelRef("level"))
}

func (s instructionSet) store(sums [][]reg.VecVirtual) {
	c := parameter("c")
	cStep := parameter("cStep")
	floor := s.vector()
	floorParameter, err := build.Param("floor").Resolve()
	if err != nil {
		panic(err)
	}
	build.VBROADCASTSS(floorParameter.Addr, floor)
	for i := range sums {
		for j, sum := range sums[i] {
			// In this order of operands a NaN survives, as it does on the portable path.
			build.VMAXPS(sum, floor, sum)
			build.VMOVUPS(sum, s.vectorAt(c, j))
		}
		build.ADDQ(cStep, c)
	}
}

// sum relies on the self loops: no row is empty.
func (s instructionSet) sum() {
	function("sum"+s.name, "func(y, x *float32, step, last int, starts, neighbours *int32, scales, ownScales *float32, rows int)")
	columns := s.columnAddresses()
	y := parameter("y")
	starts := parameter("starts")
	neighbours := parameter("neighbours")
	scales := parameter("scales")
	// From here y is its distance from x, so the same column addresses serve both.
	build.SUBQ(columns[0], y)
	ownScales := parameter("ownScales")
	entry := build.GP64()
	offset := build.GP64()
	step, rows := parameter("step"), parameter("rows")
	sums, factor := s.vectors(len(columns)), s.vector()
	build.MOVLQSX(operand.Mem{Base: starts}, entry)

	build.Label("row")
	for _, sum := range sums {
		build.VXORPS(sum.AsX(), sum.AsX(), sum.AsX())
	}
	build.Label("entry")
	build.MOVLQSX(operand.Mem{Base: neighbours, Index: entry, Scale: 4}, offset)
	build.VBROADCASTSS(operand.Mem{Base: scales, Index: offset, Scale: floatBytes}, factor)
	build.IMULQ(step, offset)
	for j, sum := range sums {
		build.VFMADD231PS(operand.Mem{Base: columns[j], Index: offset, Scale: 1}, factor, sum)
	}
	build.INCQ(entry)
	build.CMPL(entry.As32(), operand.Mem{Base: starts, Disp: 4})
	build.JL(operand.LabelRef("entry"))

	build.VBROADCASTSS(operand.Mem{Base: ownScales}, factor)
	for j, sum := range sums {
		build.VMULPS(factor, sum, sum)
		build.VMOVUPS(sum, operand.Mem{Base: columns[j], Index: y, Scale: 1})
	}
	build.ADDQ(step, y)
	build.ADDQ(operand.Imm(4), starts)
	build.ADDQ(operand.Imm(floatBytes), ownScales)
	build.DECQ(rows)
	build.JNZ(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
}

// columnAddresses gives the address in x's first row of each vector, none later than last.
func (s instructionSet) columnAddresses() []reg.Register {
	x, last := parameter("x"), parameter("last")
	build.ADDQ(x, last)
	columns := []reg.Register{x}
	for j := 1; j < sumCols/s.lanes; j++ {
		column := build.GP64()
		build.LEAQ(s.vectorAt(x, j), column)
		build.CMPQ(column, last)
		build.CMOVQHI(last, column)
		columns = append(columns, column)
	}
	return columns
}
