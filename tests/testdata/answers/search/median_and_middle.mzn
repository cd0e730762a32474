% first: odd = 5; even = -1; middle = 48;
% The median is the central value, or the lower of two. The middle is nearest to the bounds' mean.
var {0, 4, 5, 60, 70}: odd;
var {-8, -1, 20, 21}: even;
var {0, 1, 2, 48, 100}: middle;
solve :: seq_search([
  int_search([odd, even], input_order, indomain_median),
  int_search([middle], input_order, indomain_middle),
]) satisfy;
