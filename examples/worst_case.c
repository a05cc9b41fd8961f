/* Links the library, and prints the exact worst case of the method in averaged.c. */
#include <stdio.h>

#include <ratebench/ratebench.h>

extern const rb_method averaged;

int main(void) {
    rb_recipe recipe = {.method = &averaged}; /* with its default step and momentum */
    puts("T,value,lower,upper");
    for (unsigned T = 1; T <= 5; T++) {
        rb_error error;
        rb_question question = {.recipe = &recipe, .class_name = "smooth-convex", .horizon = T};
        rb_worst_case *answer = rb_worst_case_new(&question, &error);
        if (!answer) {
            fprintf(stderr, "%s\n", error.message);
            return error.status;
        }
        printf("%u,%.9g,%.9g,%.9g\n", T, answer->value, answer->lower, answer->upper);
        rb_worst_case_free(answer);
    }
    return 0;
}
