from helpers.maths.cost import gradient, mse
from helpers.maths.descent import descend
from helpers.maths.exact import learning_rate_limit, least_squares
from helpers.maths.fitting import fit
from helpers.tables.bundled import load
