% solutions: 6
% Asking for domain consistency changes no solution.
var 1..2: block;
var 0..3: offset;
var 1..8: place;
constraint (place = 4 * block - offset) :: domain;
constraint [3, 6, 6, 1, 9, 3, 4, 6][place] mod 3 = 0;
