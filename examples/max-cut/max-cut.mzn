% Split the vertices of a graph into two sides, for the greatest weight of edges between them.
% The edges come by falling weight, and the search cuts each one that it can.
% More instances: seapearl-go generate max-cut -o DIR

int: n;
int: edges;
array[1..edges] of 1..n: tail;
array[1..edges] of 1..n: head;
array[1..edges] of int: weight;

array[1..n] of var bool: side;
array[1..edges] of var bool: cut = [side[tail[e]] != side[head[e]] | e in 1..edges];
var 0..sum(weight): total;

constraint total = sum(e in 1..edges)(weight[e] * cut[e]);
constraint symmetry_breaking_constraint(not side[1]);

solve :: bool_search(cut ++ side, input_order, indomain_max) maximize total;
