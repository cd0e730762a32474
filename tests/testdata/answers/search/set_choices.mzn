% first: low = {1,3}; high = {3,5}; rest = {3,5};
% An indomain choice includes its value, and an outdomain choice excludes it.
var set of {1, 3, 5}: low;
var set of {1, 3, 5}: high;
var set of {1, 3, 5}: rest;
constraint card(low) = 2 /\ card(high) = 2 /\ card(rest) = 2;
solve :: seq_search([
  set_search([low], input_order, indomain_min),
  set_search([high], input_order, indomain_max),
  set_search([rest], input_order, outdomain_min),
]) satisfy;
