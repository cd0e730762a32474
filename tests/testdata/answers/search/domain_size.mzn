% first: p = 3; q = 5; r = 9; s = 2;
% Size counts values, not the span: q goes before p, and s before r.
var 3..5: p;
var {-50, 5}: q;
var {2, 9}: r;
var 2..4: s;
constraint p + q <= 8 /\ r + s >= 6;
solve :: seq_search([
  int_search([p, q], first_fail, indomain_max),
  int_search([r, s], anti_first_fail, indomain_min),
]) satisfy;
