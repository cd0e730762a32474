% solutions: 53
% A remainder has the sign of its dividend.
var -7..9: top;
var {-5, -2, 0, 1, 3}: bottom;
var {-4, -2, -1, 0, 2}: rest;
constraint rest = top mod bottom;
