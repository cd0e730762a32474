% Colour a graph with the fewest colours, so that no edge joins two of a kind.
% More instances: seapearl-go generate colouring -o DIR

int: n;
int: edges;
array[1..edges] of 1..n: tail;
array[1..edges] of 1..n: head;

array[1..n] of var 1..n: colour;
var 1..n: colours;

constraint forall(e in 1..edges)(colour[tail[e]] != colour[head[e]]);
constraint forall(v in 1..n)(colour[v] <= colours);

solve :: int_search(colour, first_fail, indomain_min) minimize colours;
