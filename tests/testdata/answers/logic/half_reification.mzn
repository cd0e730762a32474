% solutions: 240
% Each comparison here sits in a positive context, where MiniZinc emits its half-reified form.
array[1..3] of var 0..3: x;
array[1..3] of var bool: p;
constraint x[1] = x[2] \/ x[1] + 2 * x[2] <= x[3] \/ x[3] in {0, 3};
constraint x[1] != x[3] \/ x[2] < x[3] \/ (p[1] /\ p[2]);
constraint x[1] + x[2] = x[3] + 1 \/ x[1] + x[3] != 2 * x[2] \/ (p[1] xor p[3]);
constraint p[1] = p[2] \/ p[3] < p[2] \/ (x[2] <= x[1] /\ (p[3] \/ not p[1]));
