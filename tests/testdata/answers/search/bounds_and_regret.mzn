% first: a = 2; b = 4; c = 4; d = 1; e = 3; f = 0;
% The second variable of each pair is chosen first.
var 1..4: a;
var 0..4: b;
var 1..4: c;
var 1..6: d;
var 0..3: e;
var {0, 5, 6}: f;
constraint a + b <= 6 /\ c + d >= 5 /\ e + f >= 3;
solve :: seq_search([
  int_search([a, b], smallest, indomain_max),
  int_search([c, d], largest, indomain_min),
  int_search([e, f], max_regret, indomain_min),
]) satisfy;
