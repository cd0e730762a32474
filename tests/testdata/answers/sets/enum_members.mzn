% solutions: 7
% The set lies above the bound, so there are 4, 2 and 1 choices, the empty one among them.
enum Size = {Small, Medium, Large};
var Size: bound;
var set of Size: stocked;
constraint forall(size in stocked)(size > bound);
