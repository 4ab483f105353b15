//! Maths that gives the same bits on every platform, and takes whole numbers too.

use std::any::TypeId;

use rhai::{Dynamic, Module};

use super::convert::number;
use super::engine::register;

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

pub const UNARY: &[(&str, Unary)] = &[
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sqrt", f64::sqrt),
    ("to_radians", f64::to_radians),
    ("to_degrees", f64::to_degrees),
];

const BINARY: &[(&str, Binary)] = &[
    ("atan", libm::atan2),
    ("hypot", libm::hypot),
    ("log", |x, base| libm::log(x) / libm::log(base)),
    ("**", libm::pow),
];

pub fn register_all(module: &mut Module) {
    let (int, float) = (TypeId::of::<i64>(), TypeId::of::<f64>());
    let read = |value: &Dynamic| number(value).unwrap_or(f64::NAN);
    for &(name, function) in UNARY {
        for sort in [int, float] {
            register(module, name, &[sort], move |args| Ok(function(read(args[0])).into()));
        }
    }
    for &(name, function) in BINARY {
        for sorts in [[float, float], [float, int], [int, float], [int, int]] {
            // A whole number to a whole power stays whole.
            if name != "**" || sorts != [int, int] {
                register(module, name, &sorts, move |args| Ok(function(read(args[0]), read(args[1])).into()));
            }
        }
    }
    for exponent in [int, float] {
        register(module, "**=", &[float, exponent], move |args| {
            *args[0] = libm::pow(read(args[0]), read(args[1])).into();
            Ok(Dynamic::UNIT)
        });
    }
    for name in ["floor", "ceiling", "round", "int"] {
        for name in [name.to_string(), format!("get${name}")] {
            register(module, &name, &[int], |args| Ok(args[0].clone()));
        }
    }
}
