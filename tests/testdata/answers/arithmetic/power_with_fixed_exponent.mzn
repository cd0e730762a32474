% solutions: 5
% Only -2..2 have a cube within -8..26.
var -4..4: x;
var -8..26: cube;
constraint cube = pow(x, 3);
