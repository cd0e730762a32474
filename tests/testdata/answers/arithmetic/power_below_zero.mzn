% solutions: 6
% For n < 0, x^n is 1 div x^-n, undefined at zero. Bases -2 and 2 give two solutions each, -1 and 3 one.
var -2..3: x;
var -2..-1: n;
var -1..0: y;
constraint int_pow(x, n, y);
constraint x + n != 2;
