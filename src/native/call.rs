//! Runs one of a plugin's functions, and answers what it asks meanwhile.

use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::abi::{self, Text};
use super::values::{Loans, take};
use crate::base::{Outcome, Problem};
use crate::script::library::{HostError, Item, NativeCode, PluginHost, Service};
use crate::world::Value;

/// A function in a library, and the pointer that it wants back.
pub struct Code {
    pub run: abi::Run,
    pub data: *const c_void,
}

// SAFETY: the host only hands the pointer back, and the header says that hooks run on any thread.
unsafe impl Sync for Code {}

/// The table comes first, so that the plugin's pointer to it leads to the rest.
#[repr(C)]
struct Call<'a> {
    table: abi::Host,
    host: &'a dyn PluginHost,
    loans: RefCell<Loans>,
    /// The answer so far, or the first error.
    outcome: RefCell<Result<Item, HostError>>,
}

impl NativeCode for Code {
    fn run(&self, host: &dyn PluginHost, values: &[Item]) -> Result<Item, HostError> {
        let mut loans = Loans::default();
        let values: Vec<abi::Value> = values.iter().map(|value| loans.lend(value)).collect();
        let table = abi::Host { get, set, setting, call, method, answer, fail, failed, extension };
        let call = Call { table, host, loans: loans.into(), outcome: Ok(Item::Value(Value::Nothing)).into() };
        // SAFETY: the user chose to trust this library, and the arguments are as the header promises.
        unsafe { (self.run)((&raw const call).cast(), values[0], values[1..].as_ptr(), self.data) };
        call.outcome.into_inner()
    }
}

// SAFETY, for all that follows: the header binds a plugin to pass back the `host` that `run` gave
// it, during that call only, and valid text and values.

impl Call<'_> {
    /// Does the work unless the call has failed. A panic must not unwind into the plugin.
    unsafe fn attempt(
        host: *const abi::Host,
        work: impl FnOnce(&Self) -> Result<Item, HostError>,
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
        request: impl FnOnce() -> Outcome<Service<'r>>,
    ) -> abi::Value {
        let work = |call: &Self| call.host.serve(request().map_err(|problem| call.host.error(problem))?);
        unsafe { Self::attempt(host, work) }
    }
}

unsafe extern "C" fn get(host: *const abi::Host, subject: abi::Value, field: Text) -> abi::Value {
    unsafe {
        let field = abi::text(field);
        Call::serve(host, || Ok(Service::Get(take(&subject)?, &field)))
    }
}

unsafe extern "C" fn set(host: *const abi::Host, subject: abi::Value, field: Text, value: abi::Value) {
    unsafe {
        let field = abi::text(field);
        Call::serve(host, || Ok(Service::Set(take(&subject)?, &field, take(&value)?)));
    }
}

unsafe extern "C" fn setting(host: *const abi::Host, name: Text) -> abi::Value {
    unsafe {
        let name = abi::text(name);
        Call::serve(host, || Ok(Service::Setting(&name)))
    }
}

unsafe fn call_by_name(
    host: *const abi::Host,
    subject: Option<&abi::Value>,
    name: Text,
    args: &[abi::Value],
) -> abi::Value {
    unsafe {
        let name = abi::text(name);
        Call::serve(host, || {
            let args = subject.into_iter().chain(args).map(|arg| take(arg)).collect::<Outcome<_>>()?;
            Ok(Service::Call { name: &name, args, is_method: subject.is_some() })
        })
    }
}

unsafe extern "C" fn call(
    host: *const abi::Host,
    name: Text,
    args: *const abi::Value,
    count: usize,
) -> abi::Value {
    unsafe { call_by_name(host, None, name, abi::items(args, count)) }
}

unsafe extern "C" fn method(
    host: *const abi::Host,
    subject: abi::Value,
    name: Text,
    args: *const abi::Value,
    count: usize,
) -> abi::Value {
    unsafe { call_by_name(host, Some(&subject), name, abi::items(args, count)) }
}

unsafe extern "C" fn answer(host: *const abi::Host, value: abi::Value) {
    unsafe {
        Call::attempt(host, |call| {
            *call.outcome.borrow_mut() = Ok(take(&value).map_err(|problem| call.host.error(problem))?);
            Ok(Item::Value(Value::Nothing))
        });
    }
}

unsafe extern "C" fn fail(host: *const abi::Host, message: Text) {
    unsafe { Call::serve(host, || Err(Problem::script(abi::text(message)))) };
}

unsafe extern "C" fn failed(host: *const abi::Host) -> bool {
    unsafe { &*host.cast::<Call>() }.outcome.borrow().is_err()
}

extern "C" fn extension(_: *const abi::Host, _: Text) -> *const c_void {
    std::ptr::null()
}
