% solutions: 18
var 1..3: u; var 1..3: v; var bool: b; var bool: c;
constraint b -> xorall([u > 1, v > 1, c]);
constraint b \/ iffall([u > 1, v > 1, c]);
