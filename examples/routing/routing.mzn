% Vehicles leave one depot and serve every customer once, each within a time window. There is
% any number of vehicles of each type, and a route pays for the cheapest type that holds its load.
% Minimise the vehicles' prices plus the distance, and with pay_waiting the waiting time as well.
% A unit of distance takes a unit of time, and a vehicle leaves the depot whenever it likes.
% More instances: seapearl-go generate routing -o DIR

include "global_cardinality.mzn";

int: customers;
set of int: Customer = 1..customers;
set of int: Place = 0..customers;
int: depot = 0;
array[Place] of int: x;
array[Place] of int: y;
array[Place] of int: demand;
array[Place] of int: ready;
array[Place] of int: due;
array[Place] of int: service;
constraint assert(forall(i in Customer)(demand[i] > 0), "every customer needs a demand");

array[int] of int: capacity;
array[int] of int: price;
set of int: Type = index_set(capacity);
constraint assert(forall(t in Type where t > 1)(capacity[t - 1] < capacity[t] /\ price[t - 1] <= price[t]),
  "list the vehicle types by rising capacity and price");

bool: pay_waiting;
array[Customer] of Place: first_next;  % a solution to start from

% Times and costs are in hundredths. Distances are rounded up, so the routes keep their windows.
int: unit = 100;
array[Place, Place] of int: distance = array2d(Place, Place,
  [ceil(unit * sqrt((x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]))) | i, j in Place]);
array[Customer] of int: opens = [max(unit * ready[i], unit * ready[depot] + distance[depot, i]) | i in Customer];
array[Customer] of int: closes = [min(unit * due[i], unit * (due[depot] - service[i]) - distance[i, depot]) | i in Customer];

array[Customer] of var Place: next;
constraint forall(i in Customer)(next[i] in {depot} union {j | j in Customer where
  j != i /\ opens[i] + unit * service[i] + distance[i, j] <= closes[j] /\ demand[i] + demand[j] <= max(capacity)});
array[Customer] of var 0..1: follows;  % 0 for the first customer of a route
constraint global_cardinality(next, [i | i in Customer], follows);
constraint sum(i in Customer)(next[i] = depot) + sum(follows) = customers;  % as many routes end as start
array[Customer] of var int: leg = [[distance[i, j] | j in Place][next[i] + 1] | i in Customer];

function var int: at_next(Customer: i, int: at_depot, array[Customer] of var int: values) =
  ([at_depot] ++ values)[next[i] + 1];

% What is on board on reaching a customer. As it falls along a route, no route is a loop.
array[Customer] of var 1..max(capacity): load;
constraint forall(i in Customer)(load[i] = demand[i] + at_next(i, 0, load));

% The latest start of service that keeps the windows of the rest of the route.
array[Customer] of var 0..unit * due[depot]: latest;
constraint forall(i in Customer)(latest[i] >= opens[i] /\
  latest[i] = min(closes[i], at_next(i, unit * due[depot], latest) - unit * service[i] - leg[i]));

% Starting at `prompt` or later makes the least waiting on the rest of the route. What cannot be
% avoided, since the window closes too early, is spent before the next customer.
var int: waiting = if not pay_waiting then 0 else
  let {
    array[Customer] of var 0..unit * due[depot]: prompt;
    array[Customer] of var int: ideal = [at_next(i, 0, prompt) - unit * service[i] - leg[i] | i in Customer];
    constraint forall(i in Customer)(prompt[i] = max(opens[i], min(ideal[i], closes[i])));
  } in sum(i in Customer)(max(ideal[i] - closes[i], 0))
endif;

% All the demand costs at least the best rate. Only the surplus over that is left to the search,
% which gives a far better bound while routes are open.
int: rate = min(t in Type)(unit * price[t] div capacity[t]);
array[Customer] of var 0..unit * max(price): surplus = [unit * (price[1] +
  sum(t in Type where t > 1)((price[t] - price[t - 1]) * (load[i] > capacity[t - 1]))) - rate * load[i] | i in Customer];
array[Customer] of var int: departure = [(1 - follows[i]) * (distance[depot, i] + surplus[i]) | i in Customer];

var int: cost = rate * sum(i in Customer)(demand[i]) + sum(departure) + sum(leg) + waiting;

solve :: warm_start(next, first_next) :: int_search(next, first_fail, indomain_min) minimize cost;

function int: vehicle_for(int: amount) = min([c | c in capacity where c >= amount]);
function array[int] of int: route_from(int: i) = if i = depot then [] else [i] ++ route_from(fix(next[i])) endif;

output ["vehicle \(vehicle_for(fix(load[i]))): \(route_from(i))\n" | i in Customer where fix(follows[i]) = 0]
  ++ ["cost = " ++ show_float(0, 2, fix(cost) / unit) ++ "\n"];
