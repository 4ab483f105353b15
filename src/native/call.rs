//! Runs one of a plugin's functions, and answers what it asks meanwhile.

use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::abi::{self, Text};
use super::load::Function;
use super::values::{Item, Loans, take};
use crate::base::{Outcome, Problem};
use crate::world::Value;

pub enum Request<'a> {
    Get(Item, &'a str),
    Set(Item, &'a str, Item),
    Setting(&'a str),
    /// A method takes what stands before the dot as its first argument.
    Call {
        name: &'a str,
        args: Vec<Item>,
        is_method: bool,
    },
}

/// Whatever runs the scripts. It is a plugin's only way to the world.
pub trait Host {
    type Error;
    fn serve(&self, request: Request) -> Result<Item, Self::Error>;
    fn error(&self, problem: Problem) -> Self::Error;
}

/// The table comes first, so that the plugin's pointer to it leads to the rest.
#[repr(C)]
struct Call<'a, H: Host> {
    table: abi::Host,
    host: &'a H,
    loans: RefCell<Loans>,
    /// The answer so far, or the first error.
    outcome: RefCell<Result<Item, H::Error>>,
}

impl Function {
    /// `values` are `this` and then the arguments.
    pub fn run<H: Host>(&self, host: &H, values: &[Item]) -> Result<Item, H::Error> {
        if values.len() != self.param_names.len() + 1 {
            return Err(
                host.error(Problem::script(format!("these are not the arguments of `{}`", self.name)))
            );
        }
        let mut loans = Loans::default();
        let values: Vec<abi::Value> = values.iter().map(|value| loans.lend(value)).collect();
        let table = abi::Host {
            get: get::<H>,
            set: set::<H>,
            setting: setting::<H>,
            call: call::<H>,
            method: method::<H>,
            answer: answer::<H>,
            fail: fail::<H>,
            failed: failed::<H>,
            extension,
        };
        let call = Call { table, host, loans: loans.into(), outcome: Ok(Item::Value(Value::Nothing)).into() };
        // SAFETY: the user chose to trust this library, and the arguments are as the header promises.
        unsafe { (self.run)((&raw const call).cast(), values[0], values[1..].as_ptr(), self.data.0) };
        call.outcome.into_inner()
    }
}

// SAFETY, for all that follows: the header binds a plugin to pass back the `host` that `run` gave
// it, during that call only, and valid text and values.

impl<H: Host> Call<'_, H> {
    /// Does the work unless the call has failed. A panic must not unwind into the plugin.
    unsafe fn attempt(
        host: *const abi::Host,
        work: impl FnOnce(&Self) -> Result<Item, H::Error>,
    ) -> abi::Value {
        let call = unsafe { &*host.cast::<Self>() };
        if call.outcome.borrow().is_err() {
            return abi::Value::default();
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| work(call)))
            .unwrap_or_else(|_| Err(call.host.error(Problem::script("the script engine could not go on"))));
        match outcome {
            Ok(item) => call.loans.borrow_mut().lend(&item),
            Err(error) => {
                *call.outcome.borrow_mut() = Err(error);
                abi::Value::default()
            }
        }
    }

    unsafe fn serve<'r>(
        host: *const abi::Host,
        request: impl FnOnce() -> Outcome<Request<'r>>,
    ) -> abi::Value {
        let work = |call: &Self| call.host.serve(request().map_err(|problem| call.host.error(problem))?);
        unsafe { Self::attempt(host, work) }
    }
}

unsafe extern "C" fn get<H: Host>(host: *const abi::Host, subject: abi::Value, field: Text) -> abi::Value {
    unsafe {
        let field = abi::text(field);
        Call::<H>::serve(host, || Ok(Request::Get(take(&subject)?, &field)))
    }
}

unsafe extern "C" fn set<H: Host>(
    host: *const abi::Host,
    subject: abi::Value,
    field: Text,
    value: abi::Value,
) {
    unsafe {
        let field = abi::text(field);
        Call::<H>::serve(host, || Ok(Request::Set(take(&subject)?, &field, take(&value)?)));
    }
}

unsafe extern "C" fn setting<H: Host>(host: *const abi::Host, name: Text) -> abi::Value {
    unsafe {
        let name = abi::text(name);
        Call::<H>::serve(host, || Ok(Request::Setting(&name)))
    }
}

unsafe fn call_by_name<H: Host>(
    host: *const abi::Host,
    subject: Option<&abi::Value>,
    name: Text,
    args: &[abi::Value],
) -> abi::Value {
    unsafe {
        let name = abi::text(name);
        Call::<H>::serve(host, || {
            let args = subject.into_iter().chain(args).map(|arg| take(arg)).collect::<Outcome<_>>()?;
            Ok(Request::Call { name: &name, args, is_method: subject.is_some() })
        })
    }
}

unsafe extern "C" fn call<H: Host>(
    host: *const abi::Host,
    name: Text,
    args: *const abi::Value,
    count: usize,
) -> abi::Value {
    unsafe { call_by_name::<H>(host, None, name, abi::items(args, count)) }
}

unsafe extern "C" fn method<H: Host>(
    host: *const abi::Host,
    subject: abi::Value,
    name: Text,
    args: *const abi::Value,
    count: usize,
) -> abi::Value {
    unsafe { call_by_name::<H>(host, Some(&subject), name, abi::items(args, count)) }
}

unsafe extern "C" fn answer<H: Host>(host: *const abi::Host, value: abi::Value) {
    unsafe {
        Call::<H>::attempt(host, |call| {
            *call.outcome.borrow_mut() = Ok(take(&value).map_err(|problem| call.host.error(problem))?);
            Ok(Item::Value(Value::Nothing))
        });
    }
}

unsafe extern "C" fn fail<H: Host>(host: *const abi::Host, message: Text) {
    unsafe { Call::<H>::serve(host, || Err(Problem::script(abi::text(message)))) };
}

unsafe extern "C" fn failed<H: Host>(host: *const abi::Host) -> bool {
    unsafe { &*host.cast::<Call<H>>() }.outcome.borrow().is_err()
}

extern "C" fn extension(_: *const abi::Host, _: Text) -> *const c_void {
    std::ptr::null()
}
