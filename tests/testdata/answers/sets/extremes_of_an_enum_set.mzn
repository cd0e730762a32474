% solutions: 5
% An empty set has no extremes, which makes the comparison false.
enum Colour = {Red, Green, Blue};
var set of Colour: s;
var Colour: least;
constraint not (min(s) < max(s));
constraint least = min(s) \/ card(s) = 0 /\ least > Red;
