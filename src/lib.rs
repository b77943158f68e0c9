pub mod andor; pub mod cbr;
