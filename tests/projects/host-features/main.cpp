void report(int number);

int main()
{
    report(7);
}
