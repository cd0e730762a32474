% first: n = 4; open = true; locked = false;
% The Booleans are decided first, true before false, and so limit n.
var 0..9: n;
var bool: open;
var bool: locked;
constraint open -> not locked /\ n < 5;
solve :: seq_search([
  bool_search([open, locked], input_order, indomain_max),
  int_search([n], input_order, indomain_max),
]) satisfy;
