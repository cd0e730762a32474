% first: x = 1; y = 9; z = -3;
% The first interval comes before later ones, and a split ends at one bound.
var {1, 2, 6, 7, 15}: x;
var 0..20: y;
var -9..9: z;
constraint x + y <= 10 /\ y + z >= 6;
solve :: seq_search([
  int_search([x], input_order, indomain_interval),
  int_search([y], input_order, indomain_reverse_split),
  int_search([z], input_order, indomain_split),
]) satisfy;
