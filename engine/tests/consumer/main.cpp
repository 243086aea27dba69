int count_failures();

int main() {
    return count_failures();
}
