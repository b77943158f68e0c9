//! A terminal game, debugger and case editor for case-based agents.
//!
//! Retrieval needs no game:
//!
//! ```
//! use precedent::cbr::{Attribute, Case, CaseBase, Measure, Model, Named, Retriever, Type, Value};
//!
//! let doors = Attribute { measure: Measure::Linear, ..Attribute::plain("doors", Type::Integer(2, 6)) };
//! let model = Model { name: "car".into(), attributes: vec![doors], ..Model::default() };
//! let mut base = CaseBase::new(Named::default(), vec![model]).unwrap();
//! for (id, doors) in [("coupe", 2), ("wagon", 5)] {
//!     let values = [("doors", Value::Int(doors))].into_iter().collect();
//!     base.push(0, Case { id: id.into(), values, ..Case::default() }).unwrap();
//! }
//!
//! let cars = &base.situations()[0];
//! let nearest = Retriever::new(cars.clone(), None).nearest(&[Some(Value::Int(4))], 1)[0];
//! assert_eq!((cars.id(nearest.row), nearest.similarity), ("wagon", 0.75));
//! ```
//!
//! Four agents play Legend 1:
//!
//! ```
//! use precedent::agent::{Agent, Report, Style};
//! use precedent::andor::{HeroSet, Setup};
//! use precedent::files::{CaseFile, load_rules};
//!
//! let rules = load_rules("1")?;
//! let agent = Agent { style: Style::Cases, casebook: CaseFile::load("compact")?.casebook()?.into() };
//! let setup = Setup { heroes: HeroSet::ALL, seed: 7, scatter: false };
//! assert!(Report::play(&rules, &agent, setup, |_, _| {}).is_win());
//! # Ok::<(), precedent::files::FileError>(())
//! ```

#![forbid(unsafe_code)]

pub mod agent;
pub mod andor;
pub mod cbr;
pub mod cli;
pub mod files;
pub mod sally;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod tui;
pub mod workbench;
