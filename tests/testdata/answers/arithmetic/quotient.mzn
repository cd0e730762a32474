% solutions: 64
% A quotient is rounded towards zero, and a divisor is never zero.
var -9..5: top;
var -2..4: bottom;
var -3..3: quotient;
constraint quotient = top div bottom;
constraint quotient != bottom;
