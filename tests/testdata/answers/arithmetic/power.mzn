% solutions: 17
% Bases -2, -1, 0, 1 and 2 allow 2, 4, 4, 4 and 3 exponents: (-2)^2 and (-2)^3 miss the domain, as does 2^2.
var -2..2: x;
var 0..3: n;
var {-2, -1, 0, 1, 2, 8}: y;
constraint y = pow(x, n);
