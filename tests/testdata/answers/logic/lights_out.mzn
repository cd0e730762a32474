% solutions: 1
int: n = 25;
array[1..n, 1..n] of var bool: press;
constraint forall(i, j in 1..n)(xorall([press[a, b] | a, b in 1..n where abs(a - i) + abs(b - j) <= 1]));
solve satisfy;
