% solutions: 14
var 1..3: u; var 1..3: v; var 1..3: w;
constraint (u - 2) * (v > 1) >= 0;
constraint [3, 1, 2][(w > 2) + 1] >= 2;
