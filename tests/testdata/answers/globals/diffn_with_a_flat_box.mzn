% solutions: 78
% A box without area may touch another, but not cross it.
include "diffn.mzn";
var 0..3: x;
var 0..3: y;
var 0..1: width;
var 0..2: height;
constraint diffn([1, x], [1, y], [2, width], [2, height]);
