% solutions: 3
% Of 13 matchings, three pair x[3] with y[0]. All else follows from the matching.
include "globals.mzn";
array[1..3] of var 0..2: x;
array[0..1] of var 0..3: y;
var set of 1..3: preimage;
var set of 0..3: image;
array[1..2] of var 0..3: sizes;
array[1..2] of var set of 1..3: copies;
constraint inverse_in_range(x, y);
constraint roots(x, preimage, {0});
constraint range(x, 1..3, image);
constraint all_equal(sizes ++ [card(image)]);
constraint all_equal(copies ++ [preimage, {3}]);
