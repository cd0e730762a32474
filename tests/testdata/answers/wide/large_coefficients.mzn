% solutions: 10
% The pairs with x + y <= 3 fit, and those with x + y = 4 miss by at least 4.
var 0..5: x;
var 0..5: y;
constraint 3000000001 * x + 3000000002 * y <= 12000000000;
