/* The whole library. A method needs only plugin.h. */
#pragma once

#include <ratebench/batch.h>
#include <ratebench/bound.h>
#include <ratebench/catalogue.h>
#include <ratebench/constraint.h>
#include <ratebench/data.h>
#include <ratebench/error.h>
#include <ratebench/formula.h>
#include <ratebench/function.h>
#include <ratebench/machine.h>
#include <ratebench/method.h>
#include <ratebench/plugin.h>
#include <ratebench/problem.h>
#include <ratebench/property.h>
#include <ratebench/rate.h>
#include <ratebench/recipe.h>
#include <ratebench/run.h>
#include <ratebench/sampling.h>
#include <ratebench/trace.h>
#include <ratebench/verdict.h>
#include <ratebench/version.h>
#include <ratebench/worst_case.h>
