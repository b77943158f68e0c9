pub mod agent; pub mod andor; pub mod cbr;
