% first: x = 70000000000003; y = -70000000000001;
% Values beyond 32 bits are read, searched and printed exactly.
var 70000000000000..70000000000003: x;
var -70000000000002..-70000000000000: y;
constraint x + y = 2;
solve :: int_search([x], input_order, indomain_max) satisfy;
