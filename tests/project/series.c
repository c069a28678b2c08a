/* C libraries may round cos and exp2 differently, which shows in a tween of a double. Programs
 * whose results are compared across libraries link these instead. */
enum { TERMS = 120 };

double cos(double x);
double exp2(double x);

double cos(double x)
{
    double sum = 1, term = 1;
    for (int n = 2; n < TERMS; n += 2) {
        term *= -x * x / (n * (n - 1));
        sum += term;
    }
    return sum;
}

double exp2(double x)
{
    double sum = 1, term = 1;
    for (int n = 1; n < TERMS; n++) {
        term *= x * 0.6931471805599453 / n;
        sum += term;
    }
    return sum;
}
