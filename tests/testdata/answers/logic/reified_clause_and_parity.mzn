% solutions: 8
% A clause with literals of both signs is reified, beside a parity constraint.
array[1..5] of var bool: p;
constraint p[5] <-> (p[1] \/ not p[2] \/ not p[3]);
constraint xorall(p);
